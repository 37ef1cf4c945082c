/** The report as one self-contained page. */
@NullMarked
package dev.cloudbaker.pipeline.page;

import org.jspecify.annotations.NullMarked;
