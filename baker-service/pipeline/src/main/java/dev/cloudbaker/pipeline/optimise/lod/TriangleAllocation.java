package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.scene.Primitive;
import java.util.List;
import java.util.stream.IntStream;

/** Shares a number of triangles out among pieces so that the loss shows about equally on each. */
final class TriangleAllocation {
    private static final int ROUNDS = 8;
    /** How far under the target a result may be and end the search, as a share of the target. */
    private static final double SLACK = 0.015;

    /** A piece, and how many of its copies count. */
    record Claim(ReduciblePrimitive piece, long copies) {}

    private TriangleAllocation() {}

    /** A level for each claim. Together they come just under {@code target}, or as near to it as the caps allow. */
    static List<Primitive.Level> share(List<Claim> claims, long target, ErrorLimits caps, BakeCache cache) {
        return CachedLevels.get(
                cache,
                inputs -> {
                    caps.addTo(inputs.add("allocation").add(target));
                    claims.forEach(claim -> claim.piece().addTo(inputs.add(claim.copies())));
                },
                () -> search(claims, target, caps));
    }

    private static List<Primitive.Level> search(List<Claim> claims, long target, ErrorLimits caps) {
        if (claims.size() == 1) {
            return List.of(claims.get(0)
                    .piece()
                    .reducedAloneTo((int) (target / claims.get(0).copies()), caps));
        }
        claims.parallelStream().forEach(claim -> claim.piece().survey());
        List<Primitive.Level> best = List.of();
        double bestMiss = Double.MAX_VALUE;
        // The ladders only estimate. A piece that stops early is held there, and the others make up for it.
        Primitive.Level[] levels = new Primitive.Level[claims.size()];
        int[] floors = new int[claims.size()];
        double aim = target * (1 - SLACK / 4);
        double goal = aim;
        for (int round = 0; round < ROUNDS; round++) {
            double cost = costFor(claims, floors, goal, caps);
            IntStream.range(0, levels.length)
                    .parallel()
                    .filter(i -> floors[i] == 0)
                    .forEach(i -> {
                        int asked = (int) Math.round(claims.get(i).piece().trianglesAt(cost, caps));
                        levels[i] = claims.get(i).piece().reducedTo(asked, caps);
                        floors[i] = levels[i].indices().length / 3 > asked ? levels[i].indices().length / 3 : 0;
                    });
            long total = total(claims, List.of(levels));
            // Being over is worse than being under, since the target may be a budget.
            double miss = total > target ? 4.0 * (total - target) + SLACK * target : target - total;
            if (miss < bestMiss) {
                best = List.of(levels);
                bestMiss = miss;
            }
            if (miss <= SLACK * target || (total > target && cost >= Float.MAX_VALUE / 2)) {
                break;
            }
            goal = estimate(claims, floors, cost, caps) + aim - total;
        }
        return best;
    }

    static long total(List<Claim> claims, List<Primitive.Level> levels) {
        return IntStream.range(0, claims.size())
                .mapToLong(i -> claims.get(i).copies() * (levels.get(i).indices().length / 3))
                .sum();
    }

    /** The least cost at which the pieces are expected to come down to {@code goal}. */
    private static double costFor(List<Claim> claims, int[] floors, double goal, ErrorLimits caps) {
        double low = Float.MIN_NORMAL;
        double high = Float.MAX_VALUE;
        for (int step = 0; step < 24; step++) {
            double middle = Math.sqrt(low * high);
            if (estimate(claims, floors, middle, caps) > goal) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    private static double estimate(List<Claim> claims, int[] floors, double cost, ErrorLimits caps) {
        double sum = 0;
        for (int i = 0; i < floors.length; i++) {
            sum += claims.get(i).copies()
                    * (floors[i] > 0 ? floors[i] : claims.get(i).piece().trianglesAt(cost, caps));
        }
        return sum;
    }
}
