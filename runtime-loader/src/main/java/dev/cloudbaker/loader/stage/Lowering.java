package dev.cloudbaker.loader.stage;

import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Brings a scene within its budget. Outlines go first, where their packs say so. Then mods are shown at coarser levels,
 * where their packs say that it shows least.
 */
final class Lowering {
    private record Step(List<LoadedMod> mods, double loss, long triangles) {}

    private Lowering() {}

    /** The same mods in the same order, lowered until they fit or none can save any more. */
    static List<LoadedMod> toFit(List<LoadedMod> mods, SceneCosts costs, PlatformProfile profile) {
        Predicate<List<LoadedMod>> fits = scene -> profile.allows(Rule.TRIANGLES, costs.triangles(scene))
                && profile.allows(Rule.DRAW_CALLS, costs.drawCalls(scene));
        List<LoadedMod> bare = mods.stream()
                .map(mod -> mod.index().outlinesGoFirst() ? mod.leavingOutOutlines() : mod)
                .toList();
        List<LoadedMod> shown = coarsened(bare, costs, profile.limit(Rule.TRIANGLES));
        // Each mod has its outlines back if there is room for them, or if the scene shows none of them anyway.
        for (int mod = 0; mod < mods.size(); mod++) {
            List<LoadedMod> outlined = new ArrayList<>(shown);
            outlined.set(mod, mods.get(mod).from(shown.get(mod).finestLod()));
            if (fits.test(outlined) || costs.drawCalls(outlined) == costs.drawCalls(shown)) {
                shown = outlined;
            }
        }
        return shown;
    }

    private static List<LoadedMod> coarsened(List<LoadedMod> mods, SceneCosts costs, long limit) {
        List<LoadedMod> shown = mods;
        while (costs.triangles(shown) > limit) {
            Optional<Step> next = cheapestStep(shown, costs);
            if (next.isEmpty()) {
                return shown;
            }
            shown = next.get().mods();
        }
        // A late, large step can make earlier ones needless.
        List<LoadedMod> lowered = shown;
        for (int mod : IntStream.range(0, mods.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> loss(mods.get(i)) - loss(lowered.get(i))))
                .toList()) {
            int lod = mods.get(mod).finestLod();
            while (costs.triangles(with(shown, mod, lod)) > limit) {
                lod++;
            }
            shown = with(shown, mod, lod);
        }
        return shown;
    }

    private static Optional<Step> cheapestStep(List<LoadedMod> mods, SceneCosts costs) {
        long before = costs.triangles(mods);
        return IntStream.range(0, mods.size())
                .boxed()
                .flatMap(mod -> IntStream.range(mods.get(mod).finestLod() + 1, Manifest.LEVELS)
                        .mapToObj(lod -> with(mods, mod, lod))
                        .map(after ->
                                new Step(after, loss(after.get(mod)) - loss(mods.get(mod)), costs.triangles(after)))
                        .filter(step -> step.triangles() < before)
                        .limit(1))
                .min(Comparator.comparingDouble(Step::loss).thenComparingLong(Step::triangles));
    }

    private static double loss(LoadedMod mod) {
        return mod.index().lodLoss().get(mod.finestLod());
    }

    private static List<LoadedMod> with(List<LoadedMod> mods, int mod, int lod) {
        List<LoadedMod> changed = new ArrayList<>(mods);
        changed.set(mod, mods.get(mod).from(lod));
        return changed;
    }
}
