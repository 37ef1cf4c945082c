/** What every stage tells the creator: notes and refusals. */
@NullMarked
package dev.cloudbaker.pipeline.outcome;

import org.jspecify.annotations.NullMarked;
