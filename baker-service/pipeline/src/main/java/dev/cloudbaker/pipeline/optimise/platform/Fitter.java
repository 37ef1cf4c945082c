package dev.cloudbaker.pipeline.optimise.platform;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.optimise.lod.LodChain;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Reduces a mod until it leaves room for the rest of a scene, where the loss shows least. */
public final class Fitter {
    /** The rules that fitting can mend. */
    public static final Set<Rule> RULES = Set.of(Rule.TRIANGLES, Rule.SLOT_TRIANGLES, Rule.TEXTURE_MEMORY);

    /** Atlases and back faces shift the figures a little, so each aim is checked and corrected. */
    private static final int ROUNDS = 6;

    private Fitter() {}

    /**
     * An environment comes down to the room that an ordinary scene leaves it. Any other type goes towards its share while
     * the loss does not show. Each goes further only to meet a limit, and what cannot be mended is left as it was.
     * On a platform whose packs start below LOD0, outlines go before anything else.
     */
    public static PlatformScene fit(PlatformScene start) {
        ModType type = start.spec().type();
        long particles = 2 * start.spec().particles();
        long room = type == ModType.ENVIRONMENT
                ? SceneRoom.of(type, start.platform())
                : start.platform().shares().of(type);
        PlatformScene bare =
                start.outlinesGoFirst() && start.costs().triangles() > room ? start.withoutOutlines() : start;
        return mend(
                type == ModType.ENVIRONMENT
                        ? fitTriangles(bare, node -> true, room - particles)
                        : towards(bare, room - particles));
    }

    /** The broken rules that {@link #fit} would mend. */
    public static Set<Rule> mendable(PlatformScene mod) {
        if (RULES.stream().allMatch(mod::keeps)) {
            return Set.of();
        }
        PlatformScene mended = mend(mod);
        return RULES.stream()
                .filter(rule -> !mod.keeps(rule) && mended.keeps(rule))
                .collect(Collectors.toSet());
    }

    private static PlatformScene mend(PlatformScene start) {
        PlatformScene result = start;
        for (int slot : start.spec().repeatedSlots()) {
            result = fitTriangles(
                    result,
                    ResolvedSpec.under(start.pieces(), slot),
                    start.platform().limit(Rule.SLOT_TRIANGLES));
        }
        result = fitTriangles(
                result,
                node -> true,
                start.platform().limit(Rule.TRIANGLES) - 2 * start.spec().particles());
        return result.keeps(Rule.TEXTURE_MEMORY)
                ? result
                : fitTextures(result, start.platform().limit(Rule.TEXTURE_MEMORY));
    }

    private static PlatformScene towards(PlatformScene start, long share) {
        PlatformPlan plan = start.plan();
        long drawn = PlatformScene.triangles(start.pieces(), node -> true, plan.startingLod());
        return drawn <= share || share <= 0
                ? start
                : PlatformScene.of(plan.with(plan.lods()
                        .reducedUnseen(
                                plan.startingLod(), beforeMerging(start, node -> true) * share / drawn, plan.pixel())));
    }

    private static PlatformScene fitTriangles(PlatformScene start, IntPredicate nodes, long limit) {
        PlatformScene attempt = start;
        for (int round = 0; round <= ROUNDS && limit > 0; round++) {
            long drawn = PlatformScene.triangles(attempt.pieces(), nodes, start.startingLod());
            if (drawn <= limit) {
                return attempt;
            }
            Optional<LodChain> lods = round == ROUNDS
                    ? Optional.empty()
                    : start.lods().fitted(nodes, start.startingLod(), beforeMerging(attempt, nodes) * limit / drawn);
            if (lods.isEmpty()) {
                break;
            }
            attempt = PlatformScene.of(start.plan().with(lods.get()));
        }
        return start;
    }

    private static long beforeMerging(PlatformScene mod, IntPredicate nodes) {
        return PlatformScene.triangles(mod.lods().scene(), nodes, mod.startingLod());
    }

    /** Shrinks images until the textures take at most {@code limit} bytes of memory, if they can. */
    public static PlatformScene fitTextures(PlatformScene start, long limit) {
        TextureDensity density = new TextureDensity(start.lods().scene(), start.sizes());
        PlatformScene attempt = start;
        for (int round = 1; round <= ROUNDS; round++) {
            double share = (double) limit / attempt.costs().textureBytes() * (1 - 0.01 * round * round);
            attempt = PlatformScene.of(start.plan().with(density.sizesFor(density.bytes(attempt.sizes()) * share)));
            if (attempt.costs().textureBytes() <= limit) {
                return attempt;
            }
        }
        return start;
    }
}
