/** The commands that talk to a service. */
@NullMarked
package dev.cloudbaker.cli.remote;

import org.jspecify.annotations.NullMarked;
