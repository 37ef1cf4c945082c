/** The KTX2 files that hold a pack's textures. */
@NullMarked
package dev.cloudbaker.pack.ktx;

import org.jspecify.annotations.NullMarked;
