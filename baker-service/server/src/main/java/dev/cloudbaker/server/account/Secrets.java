package dev.cloudbaker.server.account;

import dev.cloudbaker.pack.container.Digests;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Base64;

/** Makes tokens, and the hashes that are stored in their place. They are too long to guess, so the hash is a fast one. */
final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    static String generate(String prefix) {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return prefix + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    static String hash(String secret) {
        return Digests.sha256(StandardCharsets.UTF_8.encode(secret));
    }
}
