/** What the subcommands share in talking to a person: errors, progress and safe text. */
@NullMarked
package dev.cloudbaker.cli.terminal;

import org.jspecify.annotations.NullMarked;
