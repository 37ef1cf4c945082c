/** The console: pages for players, creators, moderators and admins, over the same operations as the API. */
@NullMarked
package dev.cloudbaker.server.web;

import org.jspecify.annotations.NullMarked;
