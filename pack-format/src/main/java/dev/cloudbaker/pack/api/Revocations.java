package dev.cloudbaker.pack.api;

import dev.cloudbaker.pack.json.Named;
import dev.cloudbaker.pack.profile.Platform;
import java.util.List;

/**
 * Packs that a game must remove from its cache, oldest first.
 *
 * @param next what to send as {@code since} the next time
 * @param more whether further ones are waiting already
 */
public record Revocations(List<Revocation> revocations, long next, boolean more) {
    /** One pack that was once published. */
    public record Revocation(String hash, String id, int version, Platform platform, Cause cause) {}

    /** Who removed it: a moderator, or its owner. */
    public enum Cause implements Named {
        TAKEN_DOWN,
        WITHDRAWN
    }
}
