/** Who is calling: accounts, their roles and tokens, browser sessions, OIDC and games' devices. */
@NullMarked
package dev.cloudbaker.server.account;

import org.jspecify.annotations.NullMarked;
