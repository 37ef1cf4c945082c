package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.cache.Fingerprint;
import dev.cloudbaker.pipeline.geometry.Meshopt;
import dev.cloudbaker.pipeline.geometry.Triangles;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Primitive;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Simplifies one primitive, and checks each result against the source. One thread uses it at a time. */
final class Simplifier {
    /** How often the vertices that a result strays from are pinned, and it is tried again. */
    private static final int REPAIRS = 3;
    /** Straying by less than this share of the piece's size is not worth a repair. */
    private static final float NEGLIGIBLE = 0.01f;

    private final Primitive primitive;
    private final float size;
    private final Meshopt.Surface surface;
    private final int[] firstAtPosition;
    private final double area;
    private final boolean joined;
    private @Nullable String contentKey;

    /** {@code size} is that of the creator's piece, in the primitive's units. */
    Simplifier(Primitive source, float size, VertexLocks.Locks locks, @Nullable PaletteColours swatches) {
        MirrorSeams.Split split = swatches == null ? MirrorSeams.split(source) : MirrorSeams.none(source);
        this.primitive = split.primitive();
        this.size = size;
        this.joined = locks.joined();
        this.firstAtPosition = Meshopt.firstAtPosition(primitive.vertices().positions());
        byte[] flags = new byte[firstAtPosition.length];
        for (int vertex = 0; vertex < flags.length; vertex++) {
            boolean seam = split.onFold().get(vertex) || (swatches == null && onUvSeam(vertex));
            flags[vertex] = locks.vertices().get(split.sources()[vertex]) ? Meshopt.LOCK : seam ? Meshopt.PROTECT : 0;
        }
        this.surface = ErrorMetric.of(primitive, flags, swatches);
        this.area = Triangles.area(surface.positions(), primitive.indices());
    }

    /** The primitive whose vertices the levels index. */
    Primitive primitive() {
        return primitive;
    }

    Meshopt.Surface surface() {
        return surface;
    }

    int[] firstAtPosition() {
        return firstAtPosition;
    }

    float size() {
        return size;
    }

    boolean isJoinedToAnother() {
        return joined;
    }

    /** A hash of all that decides its results. */
    synchronized String contentKey() {
        if (contentKey == null) {
            contentKey = new Fingerprint()
                    .add(primitive.indices())
                    .add(surface.positions())
                    .add(surface.attributes())
                    .add(surface.weights())
                    .add(ByteBuffer.wrap(surface.flags()))
                    .add(surface.regular())
                    .add(size)
                    .hex();
        }
        return contentKey;
    }

    /** A quick, unchecked step down from a level. */
    Primitive.Level sketch(Primitive.Level from, int triangles) {
        return after(from, surface, triangles, size);
    }

    /** The share of the surface that a level has lost. */
    double areaLoss(Primitive.Level level) {
        return area > 0 ? Math.max(0, 1 - Triangles.area(surface.positions(), level.indices()) / area) : 0;
    }

    /** A level of that many triangles made from a finer one, or of as few as the caps allow. Never empty. */
    Primitive.Level reduce(Primitive.Level from, int triangles, ErrorLimits caps) {
        int full = primitive.triangles(0);
        float cap = (float) (caps.error() * size);
        for (int target = triangles; target < full; ) {
            Primitive.Level level =
                    repaired(3 * target <= from.indices().length ? from : primitive.level(0), target, cap);
            if (level.indices().length > 0 && level.error() <= cap && areaLoss(level) <= caps.areaLoss()) {
                return level;
            }
            int reached = Math.max(target, level.indices().length / 3);
            target = reached + Math.max(1, Math.min(reached / 6, (full - reached) / 2));
        }
        return primitive.level(0);
    }

    /** Its error is the larger of the simplifier's own and the measured distance of the farthest source vertex. */
    private Primitive.Level repaired(Primitive.Level from, int triangles, float cap) {
        byte[] flags = surface.flags().clone();
        Meshopt.Surface pinned = new Meshopt.Surface(
                surface.positions(), surface.attributes(), surface.weights(), flags, surface.regular());
        Primitive.Level best = null;
        for (int repair = 0; repair <= REPAIRS; repair++) {
            Primitive.Level level = after(repair == 0 ? from : primitive.level(0), pinned, triangles, cap);
            if (level.indices().length == 0) {
                return best == null ? level : best;
            }
            OutlierVertices strays = OutlierVertices.beyond(
                    Math.max(level.error(), 1e-5f * size), surface.positions(), firstAtPosition, level.indices());
            Primitive.Level measured = new Primitive.Level(level.indices(), Math.max(level.error(), strays.farthest()));
            best = best == null || measured.error() < best.error() ? measured : best;
            if (measured.error() <= Math.min(cap, Math.max(1.5f * level.error(), NEGLIGIBLE * size))) {
                break;
            }
            Set<Integer> pins = Set.copyOf(strays.spaced(Math.min(256, 2 + triangles / 25), surface.positions()));
            IntStream.range(0, flags.length)
                    .filter(vertex -> pins.contains(firstAtPosition[vertex]))
                    .forEach(vertex -> flags[vertex] = Meshopt.LOCK);
        }
        return Objects.requireNonNull(best);
    }

    private static Primitive.Level after(Primitive.Level from, Meshopt.Surface surface, int triangles, float cap) {
        Primitive.Level step =
                Meshopt.simplify(surface, from.indices(), Math.min(from.indices().length / 3, triangles), cap);
        return new Primitive.Level(step.indices(), (float) StrictMath.hypot(from.error(), step.error()));
    }

    private boolean onUvSeam(int vertex) {
        int first = firstAtPosition[vertex];
        for (int set = 0; set < 2 && first != vertex && primitive.vertices().has(Attribute.uv(set)); set++) {
            float[] uvs = primitive.vertices().get(Attribute.uv(set));
            if (Math.abs(uvs[2 * vertex] - uvs[2 * first]) + Math.abs(uvs[2 * vertex + 1] - uvs[2 * first + 1])
                    > 1e-3f) {
                return true;
            }
        }
        return false;
    }
}
