/** The life of a selection: menu, loading, gameplay and end screen. A game starts here. */
@NullMarked
package dev.cloudbaker.loader.jukebox;

import org.jspecify.annotations.NullMarked;
