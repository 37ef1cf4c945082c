package dev.cloudbaker.server.bake;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bake and the upload that it is of.
 *
 * @param attempt counts the workers that have taken it up. Only the last of them can record anything
 * @param byAdmin whether its uploader was an admin at the time
 */
public record Bake(
        long id,
        int attempt,
        String modId,
        int version,
        String ownerId,
        boolean byAdmin,
        String sourceHash,
        String fileName,
        @Nullable String name,
        @Nullable ModType type,
        @Nullable Boolean fit) {

    BakeOrder order(Profile profile, BakeOrder.Hosting hosting) {
        return new BakeOrder(modId, version, name, type, fit, List.of(Platform.values()), profile, hosting);
    }

    /** For the log. */
    String label() {
        return modId + " v" + version;
    }
}
