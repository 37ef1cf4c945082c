/** Small files that survive a crash or a second copy of the game. */
@NullMarked
package dev.cloudbaker.loader.disk;

import org.jspecify.annotations.NullMarked;
