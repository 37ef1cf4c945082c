package dev.cloudbaker.pipeline.lod;

import dev.cloudbaker.pipeline.scene.Primitive;
import java.util.List;
import java.util.stream.IntStream;

/** Shares a number of triangles out among pieces so that the loss shows about equally on each. */
final class Allocation {
    private static final int ROUNDS = 7;
    /** How far under the target a result may be and end the search, as a share of the target. */
    private static final double SLACK = 0.02;

    /** A piece, and how many of its copies count. */
    record Claim(Piece piece, long copies) {}

    private Allocation() {}

    /**
     * A level for each claim. Together they come just under {@code target}, or as near to it as the cap allows.
     *
     * @param cap the largest error, as a share of each piece's size
     */
    static List<Primitive.Level> share(List<Claim> claims, long target, double cap) {
        double aim = target * (1 - SLACK / 2);
        if (claims.size() == 1) {
            return List.of(claims.get(0)
                    .piece()
                    .reducedTo((int) (target / claims.get(0).copies()), cap));
        }
        List<Primitive.Level> best = List.of();
        double bestMiss = Double.MAX_VALUE;
        // The ladders only estimate. A piece that stops early is held there, and the others make up for it.
        double[] floors = new double[claims.size()];
        double goal = aim;
        for (int round = 0; round < ROUNDS; round++) {
            double cost = costFor(claims, floors, goal, cap);
            int[] asked = claims.stream()
                    .mapToInt(claim -> (int) Math.round(claim.piece().trianglesAt(cost, cap)))
                    .toArray();
            List<Primitive.Level> levels = IntStream.range(0, asked.length)
                    .parallel()
                    .mapToObj(i -> claims.get(i).piece().reducedTo(floors[i] > asked[i] ? 0 : asked[i], cap))
                    .toList();
            long total = total(claims, levels);
            // Being over is worse than being under, since the target may be a budget.
            double miss = total > target ? 4.0 * (total - target) + SLACK * target : target - total;
            if (miss < bestMiss) {
                best = levels;
                bestMiss = miss;
            }
            if (miss <= SLACK * target || (total > target && cost >= Float.MAX_VALUE / 2)) {
                break;
            }
            for (int i = 0; i < asked.length; i++) {
                int reached = levels.get(i).indices().length / 3;
                floors[i] = reached > asked[i] ? reached : floors[i];
            }
            goal = estimate(claims, floors, cost, cap) + aim - total;
        }
        return best;
    }

    static long total(List<Claim> claims, List<Primitive.Level> levels) {
        return IntStream.range(0, claims.size())
                .mapToLong(i -> claims.get(i).copies() * (levels.get(i).indices().length / 3))
                .sum();
    }

    /** The least cost at which the pieces are expected to come down to {@code goal}. */
    private static double costFor(List<Claim> claims, double[] floors, double goal, double cap) {
        double low = Float.MIN_NORMAL;
        double high = Float.MAX_VALUE;
        for (int step = 0; step < 24; step++) {
            double middle = Math.sqrt(low * high);
            if (estimate(claims, floors, middle, cap) > goal) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    private static double estimate(List<Claim> claims, double[] floors, double cost, double cap) {
        double sum = 0;
        for (int i = 0; i < floors.length; i++) {
            sum += claims.get(i).copies()
                    * Math.max(floors[i], claims.get(i).piece().trianglesAt(cost, cap));
        }
        return sum;
    }
}
