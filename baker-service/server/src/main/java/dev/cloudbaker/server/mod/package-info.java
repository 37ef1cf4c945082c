/** Mods, their versions and their packs: uploading, listing and downloading, and who may see what. */
@NullMarked
package dev.cloudbaker.server.mod;

import org.jspecify.annotations.NullMarked;
