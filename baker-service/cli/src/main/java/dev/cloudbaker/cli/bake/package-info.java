/** The commands that make and examine packs on a creator's own machine. */
@NullMarked
package dev.cloudbaker.cli.bake;

import org.jspecify.annotations.NullMarked;
