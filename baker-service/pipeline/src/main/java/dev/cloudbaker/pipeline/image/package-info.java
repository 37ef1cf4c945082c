/** Images: their pixels, and the file formats that hold them. */
@NullMarked
package dev.cloudbaker.pipeline.image;

import org.jspecify.annotations.NullMarked;
