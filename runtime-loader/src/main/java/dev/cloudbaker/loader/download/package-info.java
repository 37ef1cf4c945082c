/** The catalogue, and packs fetched into a bounded cache that works offline. */
@NullMarked
package dev.cloudbaker.loader.download;

import org.jspecify.annotations.NullMarked;
