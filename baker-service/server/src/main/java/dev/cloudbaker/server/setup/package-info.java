/** How a process is configured, and the folder that it works in. */
@NullMarked
package dev.cloudbaker.server.setup;

import org.jspecify.annotations.NullMarked;
