/** The moderators' queue, their decisions and the audit log. */
@NullMarked
package dev.cloudbaker.server.review;

import org.jspecify.annotations.NullMarked;
