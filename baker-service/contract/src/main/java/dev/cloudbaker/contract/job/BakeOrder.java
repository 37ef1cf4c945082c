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
 * @param hosting present when a service bakes it, and not the command
 */
public record BakeOrder(
        @Nullable String modId,
        int version,
        @Nullable String name,
        @Nullable ModType type,
        @Nullable Boolean fit,
        List<Platform> platforms,
        Profile profile,
        @Nullable Hosting hosting) {
    /**
     * What a service knows of the mod.
     *
     * @param author blank for none, whatever the upload says
     * @param description likewise
     * @param earlierType that of an earlier version, which goes before a guess and after {@code mod.json}
     */
    public record Hosting(
            @Nullable String author,
            @Nullable String description,
            @Nullable ModType earlierType) {}
}
