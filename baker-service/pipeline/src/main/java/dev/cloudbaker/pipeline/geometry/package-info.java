/** Operations on vertices and triangles that several stages share. */
@NullMarked
package dev.cloudbaker.pipeline.geometry;

import org.jspecify.annotations.NullMarked;
