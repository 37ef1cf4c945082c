/** Images into GPU textures: mips, the blocks that are worth encoding, and the cache. */
@NullMarked
package dev.cloudbaker.pipeline.texture;

import org.jspecify.annotations.NullMarked;
