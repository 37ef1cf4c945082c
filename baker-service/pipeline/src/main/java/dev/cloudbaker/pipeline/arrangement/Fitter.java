package dev.cloudbaker.pipeline.arrangement;

import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.lod.Lods;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/** Reduces a mod that is over a triangle or texture budget just until it fits, where the loss shows least. */
public final class Fitter {
    /** The rules that fitting can mend. */
    public static final Set<Rule> RULES = Set.of(Rule.TRIANGLES, Rule.SLOT_TRIANGLES, Rule.TEXTURE_MEMORY);

    /** Atlases and back faces shift the figures a little, so each aim is checked and corrected. */
    private static final int ROUNDS = 6;

    private Fitter() {}

    /** The arrangement with as many of those rules mended as can be. What cannot be mended is left as it was. */
    public static Arrangement fit(Arrangement start) {
        Arrangement result = start;
        for (int slot : start.brief().repeatedSlots()) {
            result = fitTriangles(
                    result, Brief.under(start.pieces(), slot), start.platform().limit(Rule.SLOT_TRIANGLES));
        }
        result = fitTriangles(
                result,
                node -> true,
                start.platform().limit(Rule.TRIANGLES) - 2 * start.brief().particles());
        return result.keeps(Rule.TEXTURE_MEMORY) ? result : fitTextures(result);
    }

    private static Arrangement fitTriangles(Arrangement start, IntPredicate nodes, long limit) {
        int lod = start.platform().startingLod();
        Arrangement attempt = start;
        for (int round = 0; round < ROUNDS && limit > 0; round++) {
            long drawn = Arrangement.triangles(attempt.pieces(), nodes, lod);
            if (drawn <= limit) {
                return attempt;
            }
            Optional<Lods> lods = start.lods()
                    .fitted(nodes, lod, Arrangement.triangles(attempt.lods().scene(), nodes, lod) * limit / drawn);
            if (lods.isEmpty()) {
                break;
            }
            attempt = Arrangement.of(start.brief(), lods.get(), start.sizes());
        }
        return start;
    }

    private static Arrangement fitTextures(Arrangement start) {
        TextureDensity density = new TextureDensity(start.lods().scene(), start.sizes());
        long limit = start.platform().limit(Rule.TEXTURE_MEMORY);
        Arrangement attempt = start;
        for (int round = 1; round <= ROUNDS; round++) {
            double share = (double) limit / attempt.costs().textureBytes() * (1 - 0.01 * round * round);
            attempt = Arrangement.of(
                    start.brief(), start.lods(), density.sizesFor(density.bytes(attempt.sizes()) * share));
            if (attempt.keeps(Rule.TEXTURE_MEMORY)) {
                return attempt;
            }
        }
        return start;
    }
}
