/** The JSON of the service's public API, as a game or a tool reads it. {@code GET /keys} is a {@code TrustedKeys}. */
@NullMarked
package dev.cloudbaker.pack.api;

import org.jspecify.annotations.NullMarked;
