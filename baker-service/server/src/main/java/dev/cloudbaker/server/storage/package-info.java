/** The database and the file store, each embedded or external. */
@NullMarked
package dev.cloudbaker.server.storage;

import org.jspecify.annotations.NullMarked;
