package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.server.storage.Blob;
import java.util.Set;

/**
 * A pack that has been checked, signed and stored.
 *
 * @param brokenRules empty if it is within budget
 */
public record SignedPack(Blob blob, Manifest manifest, String manifestHash, String keyId, Set<Rule> brokenRules) {}
