/** Runs one bake as a confined child process, with caps on its time, memory and disk. */
@NullMarked
package dev.cloudbaker.server.sandbox;

import org.jspecify.annotations.NullMarked;
