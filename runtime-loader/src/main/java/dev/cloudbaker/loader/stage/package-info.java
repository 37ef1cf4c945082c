/** Sets mods and built-in shapes round the track, and decides each frame what of them to draw. */
@NullMarked
package dev.cloudbaker.loader.stage;

import org.jspecify.annotations.NullMarked;
