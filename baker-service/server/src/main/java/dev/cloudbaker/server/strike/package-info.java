/** What games report: plays with their strikes, players' flags, and when these put a pack before a moderator. */
@NullMarked
package dev.cloudbaker.server.strike;

import org.jspecify.annotations.NullMarked;
