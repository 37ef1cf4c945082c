/** The commands of a service's operator. */
@NullMarked
package dev.cloudbaker.cli.serve;

import org.jspecify.annotations.NullMarked;
