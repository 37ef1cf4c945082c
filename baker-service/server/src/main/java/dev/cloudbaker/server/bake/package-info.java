/** Takes a queued upload to its end: a worker bakes it, and a process with the key checks, signs and publishes it. */
@NullMarked
package dev.cloudbaker.server.bake;

import org.jspecify.annotations.NullMarked;
