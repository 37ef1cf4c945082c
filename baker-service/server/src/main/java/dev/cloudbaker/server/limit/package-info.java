/** Rates and quotas. They are counted in the database, so they hold across replicas. */
@NullMarked
package dev.cloudbaker.server.limit;

import org.jspecify.annotations.NullMarked;
