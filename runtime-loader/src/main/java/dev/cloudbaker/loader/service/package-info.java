/** Calls to the service over HTTP, with retries. Every call blocks, so none belongs on the frame thread. */
@NullMarked
package dev.cloudbaker.loader.service;

import org.jspecify.annotations.NullMarked;
