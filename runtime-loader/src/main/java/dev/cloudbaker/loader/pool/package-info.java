/** The objects that come and go during a song, made before it starts. */
@NullMarked
package dev.cloudbaker.loader.pool;

import org.jspecify.annotations.NullMarked;
