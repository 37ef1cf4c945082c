/** How the server runs a bake in a process of its own. */
@NullMarked
package dev.cloudbaker.contract.job;

import org.jspecify.annotations.NullMarked;
