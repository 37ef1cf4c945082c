/** The bakes that are waiting, and the order in which they run. */
@NullMarked
package dev.cloudbaker.server.queue;

import org.jspecify.annotations.NullMarked;
