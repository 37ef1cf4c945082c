/** The content of {@code manifest.json}. */
@NullMarked
package dev.cloudbaker.pack.manifest;

import org.jspecify.annotations.NullMarked;
