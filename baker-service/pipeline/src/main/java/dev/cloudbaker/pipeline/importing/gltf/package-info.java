/** Reads glTF 2.0, GLB and VRM. */
@NullMarked
package dev.cloudbaker.pipeline.importing.gltf;

import org.jspecify.annotations.NullMarked;
