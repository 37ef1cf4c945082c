/** Songs and previews as samples, faded so that they never click, for whatever speaker the game has. */
@NullMarked
package dev.cloudbaker.loader.audio;

import org.jspecify.annotations.NullMarked;
