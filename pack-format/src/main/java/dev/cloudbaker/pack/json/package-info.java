/** The JSON conventions of packs, reports and profiles. */
@NullMarked
package dev.cloudbaker.pack.json;

import org.jspecify.annotations.NullMarked;
