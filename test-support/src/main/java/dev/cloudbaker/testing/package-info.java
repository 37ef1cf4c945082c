/** What the tests of every module share. */
@NullMarked
package dev.cloudbaker.testing;

import org.jspecify.annotations.NullMarked;
