/** The reference game: it plays any packs by itself, in a window or headless, and measures the play. It needs LWJGL. */
@NullMarked
package dev.cloudbaker.loader.player;

import org.jspecify.annotations.NullMarked;
