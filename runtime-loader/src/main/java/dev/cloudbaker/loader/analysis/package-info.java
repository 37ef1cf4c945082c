/** Judges finished plays: against a frame budget, or against each other. */
@NullMarked
package dev.cloudbaker.loader.analysis;

import org.jspecify.annotations.NullMarked;
