package dev.cloudbaker.pipeline.optimise.platform;

import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.geometry.Outlines;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The triangles that an ordinary scene leaves for one mod: a song, and an environment, an avatar and a skin at their shares. */
public final class SceneRoom {
    /** The share of the limit that an ordinary song's built-in notes, walls and sparks take. */
    private static final double SONG_SHARE = 0.05;

    /** What an ordinary chart shows at its busiest. */
    private static final Map<SkinSlot, Integer> AT_ONCE =
            Map.of(SkinSlot.TARGET, 12, SkinSlot.OBSTACLE, 2, SkinSlot.WALL, 2, SkinSlot.HAND, 2);

    private static final int HANDS = 2;

    private SceneRoom() {}

    /** Never less than the type's own share, whatever a profile gives to the others. */
    public static long of(ModType type, PlatformProfile platform) {
        long others = Stream.of(ModType.ENVIRONMENT, ModType.AVATAR, ModType.SKIN)
                .filter(other -> other != type)
                .mapToLong(other ->
                        (other == ModType.SKIN ? HANDS : 1) * platform.shares().of(other))
                .sum();
        long limit = platform.limit(Rule.TRIANGLES);
        return Math.min(limit, Math.max(platform.shares().of(type), Math.round(limit * (1 - SONG_SHARE)) - others));
    }

    /** The triangles that a mod draws during an ordinary song. A skin's parts are drawn many times. */
    public static long inPlay(Scene pieces, ResolvedSpec spec, int lod) {
        long particles = 2 * spec.particles();
        if (spec.type() != ModType.SKIN || spec.slots().isEmpty()) {
            return particles
                    + (spec.type() == ModType.SKIN ? HANDS : 1) * PlatformScene.triangles(pieces, node -> true, lod);
        }
        return particles
                + spec.slots().entrySet().stream()
                        .mapToLong(slot -> AT_ONCE.getOrDefault(slot.getKey(), 1)
                                * PlatformScene.triangles(pieces, ResolvedSpec.under(pieces, slot.getValue()), lod))
                        .sum();
    }

    /** The level that a client would lower a mod to, if it does not fit its room as it starts. */
    public static OptionalInt loweredLod(PlatformScene mod) {
        long room = of(mod.spec().type(), mod.platform());
        int lod = mod.startingLod();
        Scene pieces = mod.outlinesGoFirst() ? Outlines.remove(mod.pieces()) : mod.pieces();
        while (lod + 1 < Manifest.LEVELS && inPlay(pieces, mod.spec(), lod) > room) {
            lod++;
        }
        return lod > mod.startingLod() ? OptionalInt.of(lod) : OptionalInt.empty();
    }
}
