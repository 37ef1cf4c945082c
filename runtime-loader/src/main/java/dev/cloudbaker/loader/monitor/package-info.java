/** Times gameplay frames without allocating, and says why a long one was long. */
@NullMarked
package dev.cloudbaker.loader.monitor;

import org.jspecify.annotations.NullMarked;
