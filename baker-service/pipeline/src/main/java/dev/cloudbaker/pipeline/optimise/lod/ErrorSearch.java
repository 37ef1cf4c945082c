package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.scene.Primitive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds the bound on error in pixels that leaves a number of triangles. A ladder of sketches, doubling in error, guides it. */
final class ErrorSearch {
    /** How far under its target a level may be and end the search, as a share of the target. */
    static final double SLACK = 0.05;

    private static final float FINEST_RUNG = 0.25f;
    private static final float FINEST_BOUND = FINEST_RUNG / 16;
    private static final int ROUNDS = 3;

    /** One level of every piece, made to one bound. */
    record Level(List<Primitive.Level> shown, float pixels, long triangles) {
        static Level of(List<ScreenPiece> pieces, List<Primitive.Level> shown, float pixels) {
            long triangles = IntStream.range(0, shown.size())
                    .mapToLong(
                            i -> (long) pieces.get(i).copies() * (shown.get(i).indices().length / 3))
                    .sum();
            return new Level(shown, pixels, triangles);
        }
    }

    private final List<ScreenPiece> pieces;
    private final ErrorLimits ladderLimits;
    private final Map<Float, Long> rungs = new HashMap<>();

    ErrorSearch(List<ScreenPiece> pieces, ErrorLimits ladderLimits) {
        this.pieces = pieces;
        this.ladderLimits = ladderLimits;
    }

    Level full() {
        return level(0, ScreenPiece::full);
    }

    Level at(float pixels, ErrorLimits limits) {
        // A level goes on from a rung, so the same rungs must be there whatever was asked before.
        estimate(pixels / 4);
        return level(pixels, piece -> piece.reduce(pixels, limits));
    }

    /** The level that comes just under {@code triangles}, or as near to that as is worth an error of {@code mostPixels}. */
    Level to(long triangles, float mostPixels, ErrorLimits limits) {
        double aim = triangles * (1 - SLACK / 2);
        float pixels = pixelsFor(aim, mostPixels);
        Level over = null;
        Level under = null;
        for (int round = 0; round < ROUNDS || under == null; round++) {
            Level level = at(pixels, limits);
            if (level.triangles() <= triangles) {
                under = level;
            } else if (under == null && over != null && level.triangles() > over.triangles() * 0.99) {
                return over;
            } else {
                over = level;
            }
            if (under != null && (under.triangles() >= triangles * (1 - SLACK) || pixels <= FINEST_BOUND)) {
                break;
            }
            if (over != null && under != null) {
                pixels = between(
                        over.pixels(), (double) over.triangles(), under.pixels(), (double) under.triangles(), aim);
            } else if (under == null && (pixels >= mostPixels || estimate(mostPixels) > triangles)) {
                return level;
            } else {
                float guess = pixelsFor(aim * estimate(pixels) / level.triangles(), mostPixels);
                pixels = under == null
                        ? Math.min(mostPixels, Math.max(guess, pixels * 1.2f))
                        : Math.min(guess, pixels / 1.15f);
            }
        }
        return Objects.requireNonNull(under);
    }

    /** About how many triangles are left at a bound, from the rungs on either side of it. */
    double estimate(float pixels) {
        double finer = rung(0);
        float below = 0;
        for (float rung = FINEST_RUNG; rung < pixels; below = rung, rung *= 2) {
            finer = rung(rung);
        }
        float above = Math.max(FINEST_RUNG, 2 * below);
        return finer + (rung(above) - finer) * (pixels - below) / (above - below);
    }

    /** Where a target is out of reach, the bound beyond which more error buys next to nothing. */
    private float pixelsFor(double triangles, float mostPixels) {
        double finer = rung(0);
        for (float rung = FINEST_RUNG, below = FINEST_BOUND; below < mostPixels; below = rung, rung *= 2) {
            double coarser = rung(rung);
            if (coarser <= triangles) {
                return Math.min(mostPixels, between(below, finer, rung, coarser, triangles));
            }
            finer = coarser;
        }
        float enough = FINEST_RUNG;
        while (enough < mostPixels && rung(enough) > 1.15 * finer) {
            enough *= 2;
        }
        return Math.min(mostPixels, enough);
    }

    private static float between(float finePixels, double fine, float coarsePixels, double coarse, double triangles) {
        double along = fine > coarse ? Math.max(0, Math.min(1, (fine - triangles) / (fine - coarse))) : 0;
        return (float) (finePixels * StrictMath.pow(coarsePixels / finePixels, along));
    }

    private long rung(float pixels) {
        return rungs.computeIfAbsent(
                pixels,
                key -> level(pixels, piece -> piece.sketch(pixels, ladderLimits))
                        .triangles());
    }

    private Level level(float pixels, Function<ScreenPiece, ScreenPiece.Result> reduce) {
        return Level.of(
                pieces,
                pieces.parallelStream()
                        .map(piece -> reduce.apply(piece).shown())
                        .toList(),
                pixels);
    }
}
