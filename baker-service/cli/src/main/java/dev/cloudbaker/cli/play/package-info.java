/** {@code baker play}: the reference game client. */
@NullMarked
package dev.cloudbaker.cli.play;

import org.jspecify.annotations.NullMarked;
