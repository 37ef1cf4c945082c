package dev.cloudbaker.loader.stage;

import dev.cloudbaker.pack.Internal;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a whole selection, with its chart's busiest moment, stands against the platform's budget.
 *
 * @param lowered the mods that lose their outlines, or start at a coarser level than their packs do, to keep the budget
 * @param costs with those lowered
 * @param broken the rules that it breaks even so
 * @param swaps the fewest mods found that, swapped for built-ins, mend every rule that mods can
 */
public record SceneFit(List<Lowered> lowered, Map<Rule, Long> costs, List<Rule> broken, List<ModIdentity> swaps) {
    /** A mod whose pack starts at {@code startingLod}, and that is shown from {@code lod} on. */
    public record Lowered(String id, String name, int startingLod, int lod, boolean withoutOutlines) {}

    /** The mods as they are to be shown, and how that stands. */
    @Internal
    public record Judged(List<LoadedMod> mods, SceneFit fit) {}

    /** Judges mods, and a chart if there is one, for a GPU that takes the {@code sampled} formats. */
    @Internal
    public static Judged judge(
            List<LoadedMod> mods, @Nullable ChartSummary chart, PlatformProfile profile, Set<TextureFormat> sampled) {
        SceneCosts counter = new SceneCosts(chart, sampled);
        List<LoadedMod> shown = Lowering.toFit(mods, counter, profile);
        List<Lowered> lowered = shown.stream()
                .map(mod -> new Lowered(
                        mod.identity().id(),
                        mod.identity().name(),
                        mod.pack().manifest().startingLod(),
                        mod.finestLod(),
                        mod.withoutOutlines()))
                .filter(mod -> mod.lod() > mod.startingLod() || mod.withoutOutlines())
                .toList();
        Map<Rule, Long> costs = counter.of(shown);
        List<Rule> broken = costs.entrySet().stream()
                .filter(cost -> !profile.allows(cost.getKey(), cost.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        return new Judged(shown, new SceneFit(lowered, costs, broken, swaps(shown, counter, profile)));
    }

    /** Whether it keeps every rule. */
    public boolean fits() {
        return broken.isEmpty();
    }

    /** Swaps the mod that helps most, and of equals the heaviest, until none helps. */
    private static List<ModIdentity> swaps(List<LoadedMod> mods, SceneCosts counter, PlatformProfile profile) {
        List<ModIdentity> swaps = new ArrayList<>();
        List<LoadedMod> kept = new ArrayList<>(mods);
        double over = excess(counter.of(kept), profile);
        while (over > 0 && !kept.isEmpty()) {
            List<Map<Rule, Long>> without = kept.stream()
                    .map(gone -> counter.of(kept.stream()
                            .filter(mod -> !mod.pack().equals(gone.pack()))
                            .toList()))
                    .toList();
            Map<Rule, Long> best = Collections.min(
                    without,
                    Comparator.comparingDouble((Map<Rule, Long> costs) -> excess(costs, profile))
                            .thenComparing(costs -> costs.getOrDefault(Rule.TRIANGLES, 0L)));
            if (excess(best, profile) >= over) {
                break;
            }
            over = excess(best, profile);
            swaps.add(kept.remove(without.indexOf(best)).identity());
        }
        return swaps;
    }

    /** The sum of how far each rule is overrun, as a share of its limit. */
    private static double excess(Map<Rule, Long> costs, PlatformProfile profile) {
        return costs.entrySet().stream()
                .filter(cost -> !profile.allows(cost.getKey(), cost.getValue()))
                .mapToDouble(cost -> (cost.getValue() + 1.0) / (profile.limit(cost.getKey()) + 1) - 0.99)
                .sum();
    }
}
