/** The benchmark command: one class for each row, which runs ours and its baseline side by side. */
@NullMarked
package dev.cloudbaker.benchmarks;

import org.jspecify.annotations.NullMarked;
