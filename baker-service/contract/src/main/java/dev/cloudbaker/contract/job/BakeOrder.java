package dev.cloudbaker.contract.job;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to bake an upload as. A null field is taken from its {@code mod.json}, or from the upload itself.
 *
 * @param modId the id that the packs carry, or null for one made from the mod's name
 */
public record BakeOrder(
        @Nullable String modId,
        int version,
        @Nullable String name,
        @Nullable ModType type,
        @Nullable Boolean fit,
        List<Platform> platforms,
        Profile profile) {}
