/** Ed25519 signatures over a pack's manifest. */
@NullMarked
package dev.cloudbaker.pack.signature;

import org.jspecify.annotations.NullMarked;
