/** The ASTC encoders. */
@NullMarked
package dev.cloudbaker.pipeline.texture.astc;

import org.jspecify.annotations.NullMarked;
