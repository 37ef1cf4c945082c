/** What the block encoders share: a block's texels, and lines fitted through their colours. */
@NullMarked
package dev.cloudbaker.pipeline.texture.encode;

import org.jspecify.annotations.NullMarked;
