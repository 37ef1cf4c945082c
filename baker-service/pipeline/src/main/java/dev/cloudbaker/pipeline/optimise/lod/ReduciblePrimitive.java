package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.cache.Fingerprint;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One primitive of the creator's, and how much it shows when it is reduced to any count. One thread uses it at a time. */
final class ReduciblePrimitive {
    /** The shares of its triangles at which a piece's cost is sampled. */
    private static final double[] RUNGS = {0.7, 0.5, 0.33, 0.2, 0.1, 0.04, 0.01};
    /** A piece of this many triangles goes on from a rung instead of the source, if that rung errs only slightly. */
    private static final int LARGE = 8192;

    private static final double SLIGHT = 0.005;

    /** A piece of fewer triangles is sketched about as quickly as a file is read. */
    private static final int WORTH_CACHING = 1024;
    /** What has morph targets is nearly always a face, where every error shows more from close up. */
    private static final double FACE_WEIGHT = 8;
    /** Losing all of a see-through surface shows like an error of this share of its size. */
    private static final double THINNING_WEIGHT = 0.1;

    /**
     * How the scene uses a primitive.
     *
     * @param size of the smallest mesh that it is part of, in that mesh's units
     * @param metresPerUnit at its largest copy
     */
    record Use(String name, long copies, float size, float metresPerUnit) {
        Use and(Use other) {
            return new Use(
                    name,
                    copies + other.copies,
                    Math.min(size, other.size),
                    Math.max(metresPerUnit, other.metresPerUnit));
        }
    }

    /** {@code error} is a share of the piece's size. */
    private record Rung(int triangles, double error, double areaLoss, double cost) {}

    private record Request(int triangles, ErrorLimits caps) {}

    private final Simplifier simplifier;
    private final Use use;
    private final BakeCache cache;
    private final List<Rung> ladder = new ArrayList<>();
    private final TreeMap<Integer, Primitive.Level> shortcuts = new TreeMap<>();
    private final Map<Request, Primitive.Level> results = new HashMap<>();

    ReduciblePrimitive(Simplifier simplifier, Use use, BakeCache cache) {
        this.cache = cache;
        this.simplifier = simplifier;
        this.use = use;
    }

    /** The primitive whose vertices the levels index. */
    Primitive primitive() {
        return simplifier.primitive();
    }

    Simplifier simplifier() {
        return simplifier;
    }

    Use use() {
        return use;
    }

    /** Adds all that decides its costs and its levels. */
    void addTo(Fingerprint inputs) {
        inputs.add(simplifier.contentKey())
                .add(use.copies())
                .add(use.size())
                .add(use.metresPerUnit())
                .add(primitive().material().surface().alphaMode())
                .add(primitive().vertices().targets().isEmpty());
    }

    /** Samples the costs, once. */
    void survey() {
        if (!ladder.isEmpty()) {
            return;
        }
        int full = primitive().triangles(0);
        // An error of so many metres shows more on a small piece, which is looked at from nearer, but not in
        // proportion. And a piece with few triangles to give is worth sparing.
        double weight = Math.sqrt((double) use.size() * use.metresPerUnit() / Math.sqrt((double) full * use.copies()));
        double thinning =
                primitive().material().surface().alphaMode() == RenderState.AlphaMode.OPAQUE ? 0 : THINNING_WEIGHT;
        ladder.add(new Rung(full, 0, 0, 0));
        for (Primitive.Level level : CachedLevels.get(
                full < WORTH_CACHING ? BakeCache.NONE : cache,
                inputs -> inputs.add("sketches").add(simplifier.contentKey()),
                this::sketches)) {
            int triangles = level.indices().length / 3;
            double error = level.error() / use.size();
            double areaLoss = simplifier.areaLoss(level);
            // The last term orders the reductions that are free, so that a target can be met exactly.
            double shows = error + thinning * areaLoss + 1e-6 * (1 - (double) triangles / full);
            ladder.add(new Rung(triangles, error, areaLoss, shows * weight));
            if (full >= LARGE && error <= SLIGHT) {
                shortcuts.put(triangles, level);
            }
        }
    }

    /** Each is simplified from the one before, which is far cheaper than from the source. */
    private List<Primitive.Level> sketches() {
        List<Primitive.Level> sketches = new ArrayList<>();
        Primitive.Level finer = primitive().level(0);
        for (double share : RUNGS) {
            Primitive.Level level =
                    simplifier.sketch(finer, (int) Math.ceil(share * primitive().triangles(0)));
            if (level.indices().length > 0 && level.indices().length < finer.indices().length) {
                finer = level;
                sketches.add(level);
            }
        }
        return sketches;
    }

    /** About how many triangles are left when all that shows less than {@code cost} is given up. */
    double trianglesAt(double cost, ErrorLimits limits) {
        ErrorLimits caps = limits.forSize(use.size() * use.metresPerUnit());
        double allowed = caps.closeUp() && !primitive().vertices().targets().isEmpty() ? cost / FACE_WEIGHT : cost;
        for (int i = 1; i < ladder.size(); i++) {
            Rung finer = ladder.get(i - 1);
            Rung coarser = ladder.get(i);
            // A ladder overstates error, so the cap is left for the real reduction to find.
            double along = Math.min(
                    along(finer.cost(), coarser.cost(), allowed),
                    Math.min(
                            along(finer.error(), coarser.error(), 2 * caps.error()),
                            along(finer.areaLoss(), coarser.areaLoss(), caps.areaLoss())));
            if (along < 1) {
                return finer.triangles() + along * (coarser.triangles() - finer.triangles());
            }
        }
        return ladder.get(ladder.size() - 1).triangles();
    }

    /** As {@link #reducedTo}, and the same whether or not the piece has been surveyed. */
    Primitive.Level reducedAloneTo(int triangles, ErrorLimits limits) {
        return simplifier.reduce(primitive().level(0), triangles, limits.forSize(use.size() * use.metresPerUnit()));
    }

    /** The surveyed piece with that many triangles, or with as few as the caps allow. */
    Primitive.Level reducedTo(int triangles, ErrorLimits limits) {
        ErrorLimits caps = limits.forSize(use.size() * use.metresPerUnit());
        Map.Entry<Integer, Primitive.Level> shortcut = shortcuts.ceilingEntry(triangles);
        Primitive.Level from = shortcut == null ? primitive().level(0) : shortcut.getValue();
        return results.computeIfAbsent(
                new Request(triangles, caps), request -> simplifier.reduce(from, triangles, caps));
    }

    /** How far {@code limit} lies along the way from one value to another: 1 if it is never passed. */
    private static double along(double from, double to, double limit) {
        return to <= limit ? 1 : from >= limit ? 0 : (limit - from) / (to - from);
    }
}
