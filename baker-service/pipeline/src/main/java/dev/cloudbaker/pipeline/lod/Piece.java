package dev.cloudbaker.pipeline.lod;

import dev.cloudbaker.pipeline.geometry.Meshopt;
import dev.cloudbaker.pipeline.geometry.Triangles;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Primitive;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One primitive of the creator's, ready to be simplified to any count. One thread uses it at a time. */
final class Piece {
    /** The shares of its triangles at which a piece's cost is sampled. */
    private static final double[] RUNGS = {0.7, 0.5, 0.33, 0.2, 0.1, 0.04, 0.01};
    /** A level may lose this many times its error cap in surface area: cards of foliage vanish at little error. */
    private static final double AREA_LOSS_PER_CAP = Double.parseDouble(System.getProperty("x.area", "2.5"));

    private static final double SIZE_POWER = Double.parseDouble(System.getProperty("x.pow", "0.5"));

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

    private record Rung(int triangles, double error, double areaLoss) {}

    private record Request(int triangles, double cap) {}

    private final Primitive primitive;
    private final Use use;
    private final Meshopt.Surface surface;
    private final double area;
    private final List<Rung> ladder = new ArrayList<>();
    private final Map<Request, Primitive.Level> results = new HashMap<>();

    Piece(Primitive source, Use use, BitSet locked) {
        MirrorSeams.Split split = MirrorSeams.split(source);
        this.primitive = split.primitive();
        this.use = use;
        byte[] flags = new byte[split.sources().length];
        BitSet seams = uvSeams(primitive);
        for (int vertex = 0; vertex < flags.length; vertex++) {
            boolean seam = split.onFold().get(vertex) || seams.get(vertex);
            flags[vertex] = locked.get(split.sources()[vertex]) ? Meshopt.LOCK : seam ? Meshopt.PROTECT : 0;
        }
        this.surface = ErrorMetric.of(primitive, flags);
        this.area = Triangles.area(surface.positions(), primitive.indices());
        climb();
    }

    private static BitSet uvSeams(Primitive primitive) {
        BitSet seams = new BitSet();
        float jump = Float.parseFloat(System.getProperty("x.jump", "100000"));
        if (primitive.vertices().has(Attribute.TEXCOORD_0)) {
            float[] uvs = primitive.vertices().get(Attribute.TEXCOORD_0);
            int[] first = Meshopt.firstAtPosition(primitive.vertices().positions());
            for (int v = 0; v < first.length; v++) {
                if (Math.abs(uvs[2 * v] - uvs[2 * first[v]]) > jump
                        || Math.abs(uvs[2 * v + 1] - uvs[2 * first[v] + 1]) > jump) {
                    seams.set(v);
                }
            }
        }
        return seams;
    }

    /** The share of its surface that a piece may lose under a cap. */
    static double mostAreaLoss(double cap) {
        return AREA_LOSS_PER_CAP * cap;
    }

    /** The primitive whose vertices the levels index. */
    Primitive primitive() {
        return primitive;
    }

    Use use() {
        return use;
    }

    /** How many triangles are left when all that shows less than {@code cost} is given up, within the cap. */
    double trianglesAt(double cost, double cap) {
        for (int i = 1; i < ladder.size(); i++) {
            Rung finer = ladder.get(i - 1);
            Rung coarser = ladder.get(i);
            double along = Math.min(
                    along(cost(finer), cost(coarser), cost),
                    Math.min(
                            along(finer.error(), coarser.error(), 2 * cap * use.size()),
                            along(finer.areaLoss(), coarser.areaLoss(), mostAreaLoss(cap))));
            if (along < 1) {
                return finer.triangles() + along * (coarser.triangles() - finer.triangles());
            }
        }
        return ladder.get(ladder.size() - 1).triangles();
    }

    /** The piece with that many triangles, or as few as the cap on its error and its loss of area allow. Never empty. */
    Primitive.Level reducedTo(int triangles, double cap) {
        return triangles >= primitive.triangles(0)
                ? primitive.level(0)
                : results.computeIfAbsent(new Request(triangles, cap), this::reduce);
    }

    private Primitive.Level reduce(Request request) {
        int full = primitive.triangles(0);
        for (int target = request.triangles(); target < full; ) {
            Primitive.Level level =
                    Meshopt.simplify(surface, primitive.indices(), target, (float) (request.cap() * use.size()));
            if (level.indices().length > 0 && areaLoss(level) <= mostAreaLoss(request.cap())) {
                return level;
            }
            int reached = Math.max(target, level.indices().length / 3);
            target = reached + Math.max(1, Math.min(reached / 6, (full - reached) / 2));
        }
        return primitive.level(0);
    }

    /** Each rung is simplified from the one before, which is several times cheaper than from the source. */
    private void climb() {
        int[] indices = primitive.indices();
        double error = 0;
        ladder.add(new Rung(primitive.triangles(0), 0, 0));
        for (double share : RUNGS) {
            Primitive.Level level = Meshopt.simplify(
                    surface,
                    indices,
                    Math.min(indices.length / 3, (int) Math.ceil(share * primitive.triangles(0))),
                    use.size());
            if (level.indices().length > 0 && level.indices().length < indices.length) {
                indices = level.indices();
                error = Math.sqrt(error * error + (double) level.error() * level.error());
                ladder.add(new Rung(indices.length / 3, error, areaLoss(level)));
            }
        }
    }

    /**
     * How much a rung shows. An error of so many metres shows more on a small piece, which is looked at from nearer,
     * but not in proportion. The second term orders reductions that are free, so that a target can be met exactly.
     */
    private double cost(Rung rung) {
        double metres = (double) use.size() * use.metresPerUnit();
        double given = 1 - (double) rung.triangles() / primitive.triangles(0);
        return (rung.error() / use.size() + 1e-6 * given) * StrictMath.pow(metres, SIZE_POWER);
    }

    private double areaLoss(Primitive.Level level) {
        return area > 0 ? Math.max(0, 1 - Triangles.area(surface.positions(), level.indices()) / area) : 0;
    }

    /** How far {@code limit} lies along the way from one value to another: 1 if it is never passed. */
    private static double along(double from, double to, double limit) {
        return to <= limit ? 1 : from >= limit ? 0 : (limit - from) / (to - from);
    }
}
