package dev.cloudbaker.pack.manifest;

import dev.cloudbaker.pack.profile.Platform;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a pack holds and costs.
 *
 * @param baker the version of the baker that wrote it
 * @param startingLod the finest level that this platform shows
 * @param scene present unless the mod is a song
 * @param song present for a song
 * @param ui the creator's name of each UI image, and its entry
 * @param entries the SHA-256, in hex, of every entry but the manifest and its signature
 */
public record Manifest(
        int formatVersion,
        String baker,
        ModIdentity mod,
        Platform platform,
        int startingLod,
        Costs costs,
        @Nullable SceneIndex scene,
        @Nullable SongInfo song,
        Map<String, String> ui,
        Map<String, String> entries) {

    /** The pack format that this library writes, and the newest that it reads. */
    public static final int FORMAT_VERSION = 2;

    /** How many levels of detail there are. A pack holds {@code startingLod} and the coarser ones. */
    public static final int LEVELS = 3;

    public Manifest {
        Objects.requireNonNull(baker, "baker");

        Objects.requireNonNull(mod, "mod");
        Objects.requireNonNull(platform, "platform");
        Objects.requireNonNull(costs, "costs");
        ui = Map.copyOf(ui);
        entries = Map.copyOf(entries);
    }

    /** This manifest for another mod or version. */
    public Manifest withMod(ModIdentity other) {
        return new Manifest(formatVersion, baker, other, platform, startingLod, costs, scene, song, ui, entries);
    }

    /** This manifest with these entry hashes. */
    public Manifest withEntries(Map<String, String> hashes) {
        return new Manifest(formatVersion, baker, mod, platform, startingLod, costs, scene, song, ui, hashes);
    }
}
