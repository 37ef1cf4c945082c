/** Decodes Draco meshes with the decoder inside Assimp. */
@NullMarked
package dev.cloudbaker.pipeline.importing.draco;

import org.jspecify.annotations.NullMarked;
