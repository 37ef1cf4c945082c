/** What every route shares: errors, limits on requests, and the reading of parameters. */
@NullMarked
package dev.cloudbaker.server.http;

import org.jspecify.annotations.NullMarked;
