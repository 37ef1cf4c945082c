/** Upload in, packs and report out. {@link dev.cloudbaker.pipeline.Baker} is the way in. */
@NullMarked
package dev.cloudbaker.pipeline;

import org.jspecify.annotations.NullMarked;
