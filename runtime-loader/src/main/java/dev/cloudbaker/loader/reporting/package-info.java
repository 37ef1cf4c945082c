/** Tells the service how songs played, and passes on what players report. */
@NullMarked
package dev.cloudbaker.loader.reporting;

import org.jspecify.annotations.NullMarked;
