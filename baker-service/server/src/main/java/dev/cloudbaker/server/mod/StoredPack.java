package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.PackInfo;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.profile.Platform;
import org.jspecify.annotations.Nullable;

/**
 * A signed pack, and whether players get it.
 *
 * @param bakeId the newest bake that gave these bytes
 * @param manifestHash equal for packs that differ only in their signature
 * @param superseded whether a re-bake has made a newer pack of this version and platform
 * @param revoked whether it was published and then taken down or withdrawn
 */
public record StoredPack(
        String hash,
        String modId,
        int version,
        Platform platform,
        long bakeId,
        int format,
        long bytes,
        String manifestHash,
        boolean overBudget,
        PackStatus status,
        @Nullable String reason,
        boolean superseded,
        boolean revoked) {

    public boolean published() {
        return status == PackStatus.PUBLISHED;
    }

    /** As the API shows it. */
    public PackInfo info() {
        return new PackInfo(version, status, hash, bytes, format, reason);
    }
}
