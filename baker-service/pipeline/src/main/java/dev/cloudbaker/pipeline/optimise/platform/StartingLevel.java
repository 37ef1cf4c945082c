package dev.cloudbaker.pipeline.optimise.platform;

import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;

/** Chooses the finest level that a pack holds: the platform's, unless that spoils a mod which is light enough whole. */
public final class StartingLevel {
    private StartingLevel() {}

    /** The plan's scene, from its own starting level or from LOD0. */
    public static PlatformScene choose(PlatformPlan plan) {
        PlatformPlan finer = plan.startingAt(0);
        if (plan.platform().mayStartFiner()
                && plan.lods().showsLoss(plan.startingLod(), plan.pixel())
                && isWithinItsShare(finer.lods().scene(), plan)) {
            PlatformScene outlined = PlatformScene.of(finer);
            PlatformScene whole = isWithinItsShare(outlined.pieces(), plan) ? outlined : outlined.withoutOutlines();
            // Merging can add back faces, and another level takes more memory.
            if (isWithinItsShare(whole.pieces(), plan)
                    && whole.keeps(Rule.GEOMETRY_MEMORY)
                    && whole.keeps(Rule.SLOT_TRIANGLES)) {
                return whole;
            }
        }
        return PlatformScene.of(plan);
    }

    private static boolean isWithinItsShare(Scene pieces, PlatformPlan plan) {
        ResolvedSpec spec = plan.staging().spec();
        return PlatformScene.triangles(pieces, node -> true, 0) + 2 * spec.particles()
                        <= plan.platform().shares().of(spec.type())
                && SceneRoom.inPlay(pieces, spec, 0) <= SceneRoom.of(spec.type(), plan.platform());
    }
}
