/** Platforms, their budgets, and the limits on an upload. */
@NullMarked
package dev.cloudbaker.pack.profile;

import org.jspecify.annotations.NullMarked;
