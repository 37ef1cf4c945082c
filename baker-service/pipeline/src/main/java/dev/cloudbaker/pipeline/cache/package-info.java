/** What earlier bakes made, by a hash of all that decided it. */
@NullMarked
package dev.cloudbaker.pipeline.cache;

import org.jspecify.annotations.NullMarked;
