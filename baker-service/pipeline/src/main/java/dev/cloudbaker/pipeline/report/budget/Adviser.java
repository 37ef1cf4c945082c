package dev.cloudbaker.pipeline.report.budget;

import dev.cloudbaker.contract.report.Advice;
import dev.cloudbaker.contract.report.Offender;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.optimise.platform.SceneRoom;
import dev.cloudbaker.pipeline.report.preview.Overdraw;
import dev.cloudbaker.pipeline.staging.NoteLanes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what is within the rules, and still bad for the player or for the other mods of a scene. */
final class Adviser {
    private final PlatformScene mod;
    private final PlatformProfile.Shares shares;
    private final Offenders offenders;

    Adviser(PlatformScene mod, Offenders offenders) {
        this.mod = mod;
        this.shares = mod.platform().shares();
        this.offenders = offenders;
    }

    /** A broken rule is a violation already, with the same offenders, so it gets no advice. */
    List<Advice> advise(@Nullable Overdraw overdraw) {
        return Stream.of(notesWay(), drawCalls(), triangles(), lights(), blended(), bones(), overdraw(overdraw))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Advice> notesWay() {
        return over(
                Advice.Topic.NOTES_WAY,
                0,
                mod.plan().staging().inTheWay().size(),
                offenders::inTheWay,
                "Notes fly through these, in that many of the " + NoteLanes.CELLS
                        + " lanes and rows. Keep a way clear that is 2.4 m wide, 2.1 m high and " + NoteLanes.LENGTH
                        + " m long, or move the player with a PlayerSpawn node or \"player\" in mod.json.");
    }

    private Optional<Advice> drawCalls() {
        return mod.keeps(Rule.DRAW_CALLS) && mod.spec().type() == ModType.ENVIRONMENT
                ? over(
                        Advice.Topic.DRAW_CALLS,
                        shares.environmentDrawCalls(),
                        mod.costs().drawCalls(),
                        () -> offenders.of(Rule.DRAW_CALLS),
                        "Avatars, skins and notes need draws too. Animate fewer separate nodes, and use fewer materials that tile or blend.")
                : Optional.empty();
    }

    private Optional<Advice> triangles() {
        if (!mod.keeps(Rule.TRIANGLES)) {
            return Optional.empty();
        }
        ModType type = mod.spec().type();
        OptionalInt lowered = SceneRoom.loweredLod(mod);
        long inPlay = SceneRoom.inPlay(mod.pieces(), mod.spec(), mod.startingLod());
        long room = SceneRoom.of(type, mod.platform());
        boolean repeats = type == ModType.SKIN && lowered.isPresent();
        return over(
                Advice.Topic.TRIANGLES,
                repeats ? room : shares.of(type),
                repeats ? inPlay : mod.costs().triangles(),
                () -> offenders.of(Rule.TRIANGLES),
                lowered.isEmpty()
                        ? "It is over its share of a scene, so beside heavy mods it may be shown "
                                + (mod.outlinesGoFirst() ? "without its outlines, and then " : "")
                                + "at a lower level of detail. Simplify the heaviest nodes."
                        : String.format(
                                Locale.ROOT,
                                "Beside an ordinary song and other mods at their shares there is room for %,d triangles, and it draws %,d, so it can be lowered to LOD%d: see that picture. Simplify the heaviest nodes.",
                                room,
                                inPlay,
                                lowered.getAsInt()));
    }

    private Optional<Advice> lights() {
        return over(
                Advice.Topic.LIGHTS,
                shares.lights(),
                mod.plan().staging().lights().size(),
                offenders::unlit,
                "Each light costs time on every pixel, so only those that matter most to the player are lit, and these stay off. Bake them into emissive textures or vertex colours.");
    }

    private Optional<Advice> blended() {
        return over(
                Advice.Topic.BLENDED_DRAWS,
                shares.blendedDrawCalls(),
                mod.scene()
                        .drawings()
                        .flatMap(drawing -> drawing.mesh().primitives().stream())
                        .filter(primitive -> primitive.material().surface().blends())
                        .count(),
                offenders::blended,
                "Blended surfaces are sorted and drawn over each other. Use alpha mask for foliage and other cut-outs.");
    }

    private Optional<Advice> bones() {
        return over(
                Advice.Topic.BONES,
                shares.bones(),
                VertexCounter.bones(mod.scene()).cardinality(),
                () -> VertexCounter.byBranch(mod.scene()),
                "Every bone is posed in every frame, and these carry the most. Give hair and clothes fewer, shorter chains.");
    }

    private Optional<Advice> overdraw(@Nullable Overdraw overdraw) {
        return overdraw == null || !mod.platform().allows(Rule.OVERDRAW, Judge.layers(overdraw))
                ? Optional.empty()
                : over(
                        Advice.Topic.OVERDRAW,
                        shares.overdraw(),
                        Judge.layers(overdraw),
                        () -> offenders.of(Rule.OVERDRAW),
                        Judge.fix(overdraw));
    }

    private static Optional<Advice> over(
            Advice.Topic topic, long limit, long actual, Supplier<List<Offender>> offenders, String fix) {
        return actual > limit ? Optional.of(new Advice(topic, limit, actual, offenders.get(), fix)) : Optional.empty();
    }
}
