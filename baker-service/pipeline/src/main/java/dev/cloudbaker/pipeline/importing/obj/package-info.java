/** Reads Wavefront OBJ and its MTL materials. */
@NullMarked
package dev.cloudbaker.pipeline.importing.obj;

import org.jspecify.annotations.NullMarked;
