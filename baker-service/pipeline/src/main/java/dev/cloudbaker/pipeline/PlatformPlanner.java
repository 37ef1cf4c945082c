package dev.cloudbaker.pipeline;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.optimise.lod.LodChain;
import dev.cloudbaker.pipeline.optimise.lod.Lods;
import dev.cloudbaker.pipeline.optimise.lod.Reducibles;
import dev.cloudbaker.pipeline.optimise.lod.ScreenLods;
import dev.cloudbaker.pipeline.optimise.platform.PlatformPlan;
import dev.cloudbaker.pipeline.optimise.platform.SceneRoom;
import dev.cloudbaker.pipeline.optimise.visibility.ResolvableTexels;
import dev.cloudbaker.pipeline.optimise.visibility.Visibility;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import dev.cloudbaker.pipeline.staging.Stager;
import dev.cloudbaker.pipeline.staging.Staging;
import dev.cloudbaker.pipeline.texture.plan.TextureSizes;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Makes each platform's levels and texture sizes. An environment's mobile pack holds only what shows from the play area. */
final class PlatformPlanner {
    /** Images may reach twice the platform's cap while all of them take no more than this share of the texture budget. */
    private static final double SPARE_MEMORY = 0.5;

    /**
     * One platform's plan.
     *
     * @param visibility what it was trimmed to, or null if it is whole
     */
    record Planned(
            Platform platform, PlatformPlan plan, @Nullable Visibility visibility, List<String> notes) {}

    private PlatformPlanner() {}

    static List<Planned> plan(Stager.Staged staged, List<Platform> platforms, Profile profile, BakeCache cache) {
        Staging staging = staged.staging();
        Reducibles pieces = new Reducibles(staged.scene(), cache);
        boolean trims = staging.spec().isSeenFromOneSpot() && platforms.contains(Platform.MOBILE);
        // Parts of each take one core, so the two kinds of levels are made side by side. The shorter job is the one
        // to fork: its worker then helps with the other, while this thread would only wait.
        ForkJoinTask<Lods> whole = ForkJoinTask.adapt(() -> Lods.make(pieces, profile));
        boolean forked = trims && platforms.size() > 1;
        if (forked) {
            whole.fork();
        }
        Optional<Planned> trimmed = trims ? trimmed(staged, pieces, profile, cache) : Optional.empty();
        return platforms.stream()
                .map(platform -> trimmed.filter(mobile -> platform == Platform.MOBILE)
                        .orElseGet(() ->
                                whole(platform, staging, forked ? whole.join() : whole.invoke(), profile.of(platform))))
                .toList();
    }

    private static Planned whole(Platform platform, Staging staging, Lods lods, PlatformProfile settings) {
        TextureSizes sizes = stated(staging.spec(), settings, Map.of());
        return new Planned(platform, new PlatformPlan(staging, lods, sizes, settings.startingLod()), null, List.of());
    }

    /** Empty if nothing at all shows, as the creator is then better served by the whole scene. */
    private static Optional<Planned> trimmed(
            Stager.Staged staged, Reducibles pieces, Profile profile, BakeCache cache) {
        Visibility seen = Visibility.of(staged, profile.playArea(), cache);
        if (seen.shown() == 0) {
            return Optional.empty();
        }
        PlatformProfile mobile = profile.of(Platform.MOBILE);
        long share = Math.min(mobile.shares().of(ModType.ENVIRONMENT), SceneRoom.of(ModType.ENVIRONMENT, mobile))
                - 2 * staged.staging().spec().particles();
        LodChain lods = ScreenLods.make(pieces, seen, profile, mobile, share);
        TextureSizes sizes = resolvable(seen, lods.scene(), staged.staging().spec(), mobile);
        return Optional.of(new Planned(
                Platform.MOBILE,
                new PlatformPlan(staged.staging(), lods, sizes, mobile.startingLod()),
                seen,
                seen.notes(staged.scene())));
    }

    /** A size that the creator states wins, up to the largest texture that the platform takes at all. */
    private static TextureSizes stated(ResolvedSpec spec, PlatformProfile platform, Map<String, Integer> guessed) {
        Map<String, Integer> sides = new HashMap<>(guessed);
        spec.images().forEach((image, settings) -> {
            if (settings.maxSize() != null) {
                sides.put(image, Math.min(settings.maxSize(), platform.largestAtlas()) / 4 * 4);
            }
        });
        return new TextureSizes(platform, sides, Map.of());
    }

    private static TextureSizes resolvable(Visibility seen, Scene scene, ResolvedSpec spec, PlatformProfile platform) {
        Map<String, Integer> sides = new HashMap<>(ResolvableTexels.sides(seen, platform.largestTexture()));
        spec.particleImages().forEach(image -> sides.remove(image.contentKey()));
        sides.replaceAll(
                (image, side) -> Math.min(side, Math.min(2 * platform.largestTexture(), platform.largestAtlas())));
        TextureSizes sizes = new TextureSizes(platform, sides, Map.of());
        long bytes = scene.materials().stream()
                .flatMap(TextureUse::allOf)
                .distinct()
                .mapToLong(sizes::bytes)
                .sum();
        if (bytes > SPARE_MEMORY * platform.limit(Rule.TEXTURE_MEMORY)) {
            sides.values().removeIf(side -> side > platform.largestTexture());
        }
        return stated(spec, platform, sides);
    }
}
