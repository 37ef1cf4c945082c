/** The BC7 encoder. */
@NullMarked
package dev.cloudbaker.pipeline.texture.bc7;

import org.jspecify.annotations.NullMarked;
