/** The {@code baker} command: one class for each subcommand. */
@NullMarked
package dev.cloudbaker.cli;

import org.jspecify.annotations.NullMarked;
