/** What the 16 bytes of a BC7 or ASTC block mean, for the decoders here and the baker's encoders. */
@NullMarked
package dev.cloudbaker.pack.block;

import org.jspecify.annotations.NullMarked;
