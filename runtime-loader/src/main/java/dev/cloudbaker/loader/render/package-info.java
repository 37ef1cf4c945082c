/** What the loader asks of a renderer, in terms of no graphics API. */
@NullMarked
package dev.cloudbaker.loader.render;

import org.jspecify.annotations.NullMarked;
