/** What a game tells the service after a song. */
@NullMarked
package dev.cloudbaker.pack.play;

import org.jspecify.annotations.NullMarked;
