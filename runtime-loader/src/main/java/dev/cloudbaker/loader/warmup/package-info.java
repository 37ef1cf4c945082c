/** What the frame thread does while a song loads, in steps short enough for a loading screen to keep moving. */
@NullMarked
package dev.cloudbaker.loader.warmup;

import org.jspecify.annotations.NullMarked;
