/** Writes a finished mod in the pack's formats. */
@NullMarked
package dev.cloudbaker.pipeline.packing;

import org.jspecify.annotations.NullMarked;
