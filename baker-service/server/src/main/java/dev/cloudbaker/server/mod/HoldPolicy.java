package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.profile.Platform;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** A reason, other than a budget, to hold a pack for a moderator. Every bean of this type is asked. */
public interface HoldPolicy {
    /** Asked within the transaction that adds a pack, unless that version and platform is published already. */
    Optional<String> reasonToHold(Handle handle, Mod mod, int version, Platform platform);
}
