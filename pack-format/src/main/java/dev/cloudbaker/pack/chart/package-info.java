/** The one plain chart format, in seconds. */
@NullMarked
package dev.cloudbaker.pack.chart;

import org.jspecify.annotations.NullMarked;
