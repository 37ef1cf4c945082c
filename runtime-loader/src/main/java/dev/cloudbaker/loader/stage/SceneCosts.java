package dev.cloudbaker.loader.stage;

import dev.cloudbaker.pack.chart.Chart;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pack.manifest.Costs;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts what mods cost together with the built-ins, at a chart's busiest moment.
 *
 * @param sampled the texture formats that the GPU takes; others cost their decoded size
 */
record SceneCosts(@Nullable ChartSummary chart, Set<TextureFormat> sampled) {
    Map<Rule, Long> of(List<LoadedMod> mods) {
        Map<Rule, Long> costs = new EnumMap<>(Rule.class);
        costs.put(Rule.DRAW_CALLS, drawCalls(mods));
        costs.put(Rule.TRIANGLES, triangles(mods));
        costs.put(
                Rule.TEXTURE_MEMORY, mods.stream().mapToLong(this::textureBytes).sum());
        costs.put(Rule.GEOMETRY_MEMORY, sum(mods, Costs::geometryBytes));
        costs.put(Rule.PARTICLES, sum(mods, Costs::particles));
        costs.put(Rule.PEAK_OBJECTS, chart == null ? 0L : chart.peakObjects());
        return Collections.unmodifiableMap(costs);
    }

    long drawCalls(List<LoadedMod> mods) {
        SkinSlots slots = SkinSlots.of(mods);
        return Playfield.LOOSE_DRAWS
                + (slots.track() ? 1 : 0)
                + Stream.of(
                                Stream.of(slots.target(), slots.obstacle()),
                                slots.arrow().stream(),
                                slots.hands().stream(),
                                slots.wall().stream(),
                                standing(mods))
                        .flatMap(models -> models)
                        .mapToLong(SlotModel::drawCalls)
                        .sum()
                + mods.stream().mapToLong(mod -> mod.index().effects().size()).sum();
    }

    long triangles(List<LoadedMod> mods) {
        SkinSlots slots = SkinSlots.of(mods);
        long squares = (slots.track() ? 2 : 1) + sum(mods, Costs::particles);
        long triangles = slots.heldIn(Chart.Hand.LEFT).triangles()
                + slots.heldIn(Chart.Hand.RIGHT).triangles()
                + standing(mods).mapToLong(SlotModel::triangles).sum();
        if (chart != null) {
            long bombs = Math.min(chart.bombs(), chart.peakObstacles());
            long wall = slots.wall().stream().mapToLong(SlotModel::triangles).sum();
            squares += chart.peakTargets() * (1L + BuiltIns.SPARKS);
            triangles += chart.peakTargets()
                            * (slots.target().triangles()
                                    + slots.arrow().map(SlotModel::triangles).orElse(0L))
                    + bombs * Math.max(slots.obstacle().triangles(), wall)
                    + (chart.peakObstacles() - bombs) * wall;
        }
        return triangles + 2 * squares;
    }

    private long textureBytes(LoadedMod mod) {
        long bytes = mod.pack().manifest().costs().textureBytes();
        for (Ktx2 texture : mod.textures().values()) {
            for (int level = 0; level < texture.levels() && !sampled.contains(texture.format()); level++) {
                bytes += 4L * Math.max(1, texture.width() >> level) * Math.max(1, texture.height() >> level)
                        - texture.levelBytes(level);
            }
        }
        return bytes;
    }

    private static Stream<SlotModel> standing(List<LoadedMod> mods) {
        return mods.stream().flatMap(mod -> switch (mod.identity().type()) {
            case ENVIRONMENT -> Stream.of(SlotModel.of(mod));
            case SKIN -> Stream.empty();
            default -> Stream.of(SlotModel.of(mod), SlotModel.builtIn(BuiltIns.PLINTH));
        });
    }

    private static long sum(List<LoadedMod> mods, ToLongFunction<Costs> cost) {
        return mods.stream()
                .map(mod -> mod.pack().manifest().costs())
                .mapToLong(cost)
                .sum();
    }
}
