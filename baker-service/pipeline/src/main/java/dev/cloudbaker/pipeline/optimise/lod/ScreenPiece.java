package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pipeline.cache.Fingerprint;
import dev.cloudbaker.pipeline.geometry.Directions;
import dev.cloudbaker.pipeline.geometry.Meshopt;
import dev.cloudbaker.pipeline.geometry.PosedPrimitive;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.geometry.Triangles;
import dev.cloudbaker.pipeline.optimise.visibility.EyeBox;
import dev.cloudbaker.pipeline.optimise.visibility.Visibility;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.ShowLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * What shows of some copies of a primitive, simplified by its error in pixels. The simplifier works on more than shows,
 * because a ragged edge cannot be simplified, and each result is trimmed to what shows again. One thread uses it at a time.
 */
final class ScreenPiece {
    /** The triangles that are simplified are at most this many times those that show. */
    private static final double SUPPORT = 2.5;

    /** An error of this many pixels is allowed however small a piece is. */
    private static final float UNSEEN_PIXELS = 1;

    /** The simplifier's figure is a mean over the area round a collapse, so a single vertex may be left this much farther. */
    private static final float TOLERATED = 2;

    /** When one is left farther, all beyond this are pinned, so that the next try does not just fail elsewhere. */
    private static final float STRAY = 1.3f;

    /** The error from which normals have their full weight. */
    private static final float SHADING_PIXELS = 12;

    private static final int REPAIRS = 3;

    /**
     * A level.
     *
     * @param whole what was simplified, which a coarser level can go on from
     * @param pixels the error that was allowed
     * @param shown the part of that which shows, with its error in the mesh's units
     */
    record Result(int[] whole, float pixels, Primitive.Level shown) {
        int triangles() {
            return shown.indices().length / 3;
        }
    }

    private final Primitive primitive;
    private final ShownSurface shown;
    private final BandedSurface surface;
    private final float[] fullWeights;
    private final float size;
    private final double area;
    private final float across;
    private final float pixelsAcross;
    private final List<Result> ladder = new ArrayList<>();
    private final Simplifier source;
    private final List<Visibility.Part> parts;
    private final EyeBox eyes;

    /** {@code size} is that of the creator's piece, in the mesh's units. */
    ScreenPiece(Simplifier source, List<Visibility.Part> parts, EyeBox eyes) {
        BitSet union = new BitSet();
        parts.forEach(part -> union.or(part.shown()));
        int[] all = source.primitive().indices();
        int[] visible = Triangles.filter(all, at -> union.get(at / 3));
        BitSet grown = grown(union, all, source.firstAtPosition());
        int[] support = Triangles.filter(all, at -> grown.get(at / 3));
        primitive = source.primitive();
        fullWeights = source.surface().weights();
        size = source.size();
        this.source = source;
        this.parts = parts;
        this.eyes = eyes;
        Meshopt.Subset subset = source.surface().subset(support);
        float[] positions = subset.surface().positions();
        float[] pixels = pixels(positions, subset.indices(), parts, eyes);
        across = Bounds.of(positions).size();
        pixelsAcross = parts.get(0).moves() || source.isJoinedToAnother() || ShowLink.CHANNEL.isIn(primitive.vertices())
                ? Float.POSITIVE_INFINITY
                : across
                        / (float) IntStream.range(0, pixels.length)
                                .mapToDouble(vertex -> pixels[vertex])
                                .min()
                                .orElseThrow();
        surface = new BandedSurface(subset, pixels);
        shown = new ShownSurface(
                subset, Triangles.filter(all, at -> grown.get(at / 3) && !union.get(at / 3)), visible, parts, eyes);
        area = Triangles.area(positions, subset.indices());
        ladder.add(new Result(subset.indices(), 0, new Primitive.Level(visible, 0)));
    }

    /** The primitive whose vertices the levels index. */
    Primitive primitive() {
        return primitive;
    }

    int copies() {
        return parts.size();
    }

    /** Adds all that decides its levels. */
    void addTo(Fingerprint inputs) {
        eyes.addTo(inputs.add(source.contentKey())
                .add(primitive.vertices().has(Attribute.NORMAL))
                .add(primitive.material().surface().doubleSided())
                .add(parts.size()));
        parts.forEach(part -> inputs.add(part.shown())
                .add(part.moves())
                .add(part.posed().toWorld())
                .add(scale(part.posed()))
                .add(eyes.usualPixel(part.reach())));
    }

    /** The node of its first copy. */
    int node() {
        return parts.get(0).posed().node();
    }

    /**
     * How large it looks at most. It is infinity for what may never be left out: a piece that can move, is kept or is in the
     * light show, and one that is part of a larger surface, where it would leave a hole.
     */
    float pixelsAcross() {
        return pixelsAcross;
    }

    /** A level without it. One triangle that draws nothing is left, as no level may be empty. */
    Primitive.Level gone() {
        int corner = full().shown().indices()[0];
        return new Primitive.Level(new int[] {corner, corner, corner}, across);
    }

    static boolean isGone(Primitive.Level level) {
        return level.indices().length == 3 && level.indices()[0] == level.indices()[1];
    }

    /** What shows, unsimplified. */
    Result full() {
        return ladder.get(0);
    }

    /** A quick, unchecked step down from the last one, for estimates and for coarser levels to go on from. */
    Result sketch(float pixels, ErrorLimits limits) {
        Result last = ladder.get(ladder.size() - 1);
        if (pixels > last.pixels()) {
            Primitive.Level step = surface.simplify(
                    last.whole(), weights(pixels), pixel -> allowed(pixels, pixel, limits), new BitSet());
            float error = last.shown().error() + step.error();
            ladder.add(new Result(
                    step.indices(), pixels, new Primitive.Level(shown.roughlyTrimmed(step.indices()), error)));
        }
        return ladder.stream()
                .filter(rung -> rung.pixels() >= pixels)
                .findFirst()
                .orElseThrow();
    }

    /** The level that errs by so many pixels at most, checked against the source's vertices. It is never empty. */
    Result reduce(float pixels, ErrorLimits limits) {
        for (float share = 1; share > 0.1f; share *= 0.6f) {
            Result result = checked(pixels, share, limits);
            if (result != null) {
                return result.triangles() < full().triangles() ? result : full();
            }
        }
        return full();
    }

    /** Null if the piece cannot be kept within the bounds when this share of the error is spent. */
    private @Nullable Result checked(float pixels, float share, ErrorLimits limits) {
        Result start = ladder.stream()
                .filter(rung ->
                        rung.pixels() <= share * pixels / 4 && rung.shown().error() <= limits.error() * size / 4)
                .reduce((finer, coarser) -> coarser)
                .orElseThrow();
        BitSet pinned = new BitSet();
        for (int repair = 0; repair <= REPAIRS; repair++) {
            // A sketch may have lost the very vertices that are now pinned.
            Result from = surface.holds(start.whole(), pinned) ? start : full();
            Primitive.Level step = surface.simplify(
                    from.whole(), weights(pixels), pixel -> share * allowed(pixels, pixel, limits), pinned);
            if (step.indices().length == full().whole().length) {
                return full();
            }
            if (step.indices().length == 0) {
                return null;
            }
            BandedSurface.Strays strays =
                    surface.strays(step.indices(), shown.vertices(), pixel -> STRAY * allowed(pixels, pixel, limits));
            if (strays.worst() <= TOLERATED / STRAY) {
                float error = Math.max(from.shown().error() + step.error(), strays.farthest());
                int[] trimmed = shown.trimmed(step.indices(), error);
                boolean kept = trimmed.length > 0
                        && Triangles.area(surface.positions(), step.indices()) >= (1 - limits.areaLoss()) * area;
                return kept ? new Result(step.indices(), pixels, new Primitive.Level(trimmed, error)) : null;
            }
            pinned.or(strays.vertices());
        }
        return null;
    }

    /** Shading that shifts over a few pixels shows far less than an edge that moves, but over many it shows in full. */
    private float[] weights(float pixels) {
        float[] weights = fullWeights.clone();
        ErrorMetric.lightenNormals(
                primitive.vertices(), weights, Math.max(0.25f, Math.min(1, pixels / SHADING_PIXELS)));
        return weights;
    }

    /** The error that is allowed where a pixel is this large, in the mesh's units. */
    private float allowed(float pixels, float pixel, ErrorLimits limits) {
        return Math.min(pixels * pixel, Math.max(UNSEEN_PIXELS * pixel, (float) limits.error() * size));
    }

    /** For each vertex, how large a pixel is on its nearest triangle, in the mesh's units. */
    private static float[] pixels(float[] positions, int[] indices, List<Visibility.Part> parts, EyeBox eyes) {
        float[] pixels = new float[positions.length / 3];
        Visibility.Part first = parts.get(0);
        if (parts.size() > 1 || first.moves()) {
            Arrays.fill(pixels, (float) parts.stream()
                    .mapToDouble(part -> eyes.usualPixel(part.reach()) / scale(part.posed()))
                    .min()
                    .orElseThrow());
            return pixels;
        }
        Arrays.fill(pixels, Float.MAX_VALUE);
        Matrix4f toPlayer = eyes.placement().mul(first.posed().toWorld(), new Matrix4f());
        float scale = scale(first.posed());
        float[] corners = new float[9];
        Vector3f point = new Vector3f();
        for (int at = 0; at < indices.length; at += 3) {
            for (int corner = 0; corner < 3; corner++) {
                toPlayer.transformPosition(Directions.read(positions, 3 * indices[at + corner], point));
                Directions.write(point, corners, 3 * corner);
            }
            float pixel = eyes.usualPixel(Bounds.of(corners)) / scale;
            for (int corner = 0; corner < 3; corner++) {
                pixels[indices[at + corner]] = Math.min(pixels[indices[at + corner]], pixel);
            }
        }
        return pixels;
    }

    /** The creator's units to one of the mesh's. A skin's scale lies in its joints, so it is read off the result. */
    private static float scale(PosedPrimitive part) {
        float own = Bounds.of(part.primitive().vertices().positions()).size();
        return Math.max(
                1e-12f,
                part.vertices().has(Attribute.JOINTS_0) && own > 0
                        ? part.bounds().size() / own
                        : Transforms.largestScale(part.toWorld()));
    }

    /** The triangles that show, and rings of their neighbours. */
    private static BitSet grown(BitSet shown, int[] indices, int[] firstAtPosition) {
        BitSet grown = (BitSet) shown.clone();
        BitSet reached = new BitSet();
        int count = indices.length / 3;
        int before = 0;
        for (int ring = 0;
                ring < 32 && grown.cardinality() > before && grown.cardinality() < SUPPORT * shown.cardinality();
                ring++) {
            before = grown.cardinality();
            for (int at = grown.nextSetBit(0); at >= 0; at = grown.nextSetBit(at + 1)) {
                for (int corner = 0; corner < 3; corner++) {
                    reached.set(firstAtPosition[indices[3 * at + corner]]);
                }
            }
            for (int at = grown.nextClearBit(0); at < count; at = grown.nextClearBit(at + 1)) {
                for (int corner = 0; corner < 3; corner++) {
                    if (reached.get(firstAtPosition[indices[3 * at + corner]])) {
                        grown.set(at);
                    }
                }
            }
        }
        return grown;
    }
}
