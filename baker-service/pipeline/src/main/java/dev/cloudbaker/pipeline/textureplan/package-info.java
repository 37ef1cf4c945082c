/** Which textures a pack needs, and at what size. */
@NullMarked
package dev.cloudbaker.pipeline.textureplan;

import org.jspecify.annotations.NullMarked;
