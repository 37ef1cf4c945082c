/** The pack file: a Godot 4 PCK container with a manifest that vouches for every entry. */
@NullMarked
package dev.cloudbaker.pack.container;

import org.jspecify.annotations.NullMarked;
