/** What the readers of all model formats share: limits, references, repairs and derived images. */
@NullMarked
package dev.cloudbaker.pipeline.importing.source;

import org.jspecify.annotations.NullMarked;
