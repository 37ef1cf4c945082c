package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.RenderState.AlphaMode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.FrustumIntersection;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Finds the samples that each triangle covers. Triangles that share an edge leave no gap and do not overlap. */
final class Rasteriser {
    /** Blended alpha within this of 0 or 1 is taken for clear or solid, which keeps foliage within the layers. */
    private static final float FAINT = 0.02f;
    /** The most corners that clipping gives a triangle. They come first in {@link #projected}. */
    private static final int CLIPPED = 4;

    private final PreviewCamera camera;
    private final SampleBuffer samples;
    private final Fragment fragment;
    private final @Nullable FragmentCounts counts;
    private final Matrix4f toCamera = new Matrix4f();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final double focalLength;

    /** Whether any part states a render order, so that no blended surface may hide what lies behind it. */
    private final boolean ordered;
    /** X and Y in samples, and nearness, which is 0 for a vertex before the near plane. */
    private double[] projected = {};

    /** For each sample, the nearness that blended surfaces have written. It is empty if none writes depth. */
    private final float[] blendedDepths;

    private RenderState surface = RenderState.OPAQUE;
    private boolean mirrored;
    private long id;

    private Rasteriser(
            List<DrawnPrimitive> parts, PreviewCamera camera, SampleBuffer samples, @Nullable FragmentCounts counts) {
        this.counts = counts;
        this.camera = camera;
        this.samples = samples;
        this.fragment = new Fragment(parts, camera);
        this.focalLength = SampleBuffer.GRID / camera.lens().pixel();
        this.ordered = parts.stream().anyMatch(part -> part.paint().surface().renderOrder() != 0);
        boolean anyWritesDepth =
                parts.stream().anyMatch(part -> part.paint().surface().writesDepth());
        this.blendedDepths = new float[anyWritesDepth ? samples.nearness.length : 0];
    }

    /** What a camera sees of at least one part. */
    static SampleBuffer draw(List<DrawnPrimitive> parts, PreviewCamera camera) {
        return draw(parts, camera, null);
    }

    /** The fragments that a GPU would shade, drawing the parts in this order. */
    static FragmentCounts count(List<DrawnPrimitive> parts, PreviewCamera camera) {
        int samples = SampleBuffer.GRID
                * SampleBuffer.GRID
                * camera.lens().width()
                * camera.lens().height();
        FragmentCounts counts = new FragmentCounts(new int[samples], new long[parts.size()]);
        if (!parts.isEmpty()) {
            draw(parts, camera, counts);
        }
        return counts;
    }

    private static SampleBuffer draw(
            List<DrawnPrimitive> parts, PreviewCamera camera, @Nullable FragmentCounts counts) {
        SampleBuffer samples = new SampleBuffer(camera.lens());
        Rasteriser rasteriser = new Rasteriser(parts, camera, samples, counts);
        Matrix4fc view = camera.view();
        float side = camera.lens().halfWidth() * camera.near();
        float top = camera.lens().halfHeight() * camera.near();
        FrustumIntersection frustum = new FrustumIntersection(
                new Matrix4f()
                        .frustum(-side, side, -top, top, camera.near(), Float.POSITIVE_INFINITY)
                        .mul(view),
                false);
        // Blended parts come last, so that only what is in front of all solid ones takes up a layer.
        int[] sequence = IntStream.concat(
                        IntStream.range(0, parts.size())
                                .filter(i -> !parts.get(i).paint().surface().blends()),
                        IntStream.range(0, parts.size())
                                .filter(i -> parts.get(i).paint().surface().blends())
                                .boxed()
                                .sorted(Comparator.comparing(parts::get, DrawnPrimitive.inDrawOrder(camera.eye())))
                                .mapToInt(i -> i))
                .toArray();
        for (int i : sequence) {
            Bounds box = parts.get(i).bounds();
            if (frustum.testAab(box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ())) {
                rasteriser.drawPart(parts.get(i), i, view);
            }
        }
        return samples;
    }

    private void drawPart(DrawnPrimitive part, int partIndex, Matrix4fc view) {
        view.mulAffine(part.toScene(), toCamera);
        surface = part.paint().surface();
        mirrored = part.mirrored();
        projectAll(part.positions());
        int[] indices = part.indices();
        for (int i = 0; i < indices.length; i += 3) {
            int a = 3 * (CLIPPED + indices[i]);
            int b = 3 * (CLIPPED + indices[i + 1]);
            int c = 3 * (CLIPPED + indices[i + 2]);
            id = SampleBuffer.id(partIndex, i / 3);
            if (projected[a + 2] > 0 && projected[b + 2] > 0 && projected[c + 2] > 0) {
                drawTriangle(a, b, c);
            } else if (projected[a + 2] + projected[b + 2] + projected[c + 2] > 0) {
                drawClipped(part, i);
            }
        }
    }

    private void projectAll(float[] positions) {
        if (projected.length < 3 * CLIPPED + positions.length) {
            projected = new double[3 * CLIPPED + positions.length];
        }
        for (int i = 0; i < positions.length; i += 3) {
            toCamera.transformPosition(positions[i], positions[i + 1], positions[i + 2], from);
            project(from.x, from.y, isBeyondNear(from) ? -1.0 / from.z : 0, 3 * CLIPPED + i);
        }
    }

    private void project(double x, double y, double nearness, int at) {
        projected[at] = 0.5 * samples.width + x * nearness * focalLength;
        projected[at + 1] = 0.5 * samples.height - y * nearness * focalLength;
        projected[at + 2] = nearness;
    }

    private boolean isBeyondNear(Vector3f point) {
        return -point.z >= camera.near();
    }

    private void drawClipped(DrawnPrimitive part, int first) {
        int next = 0;
        for (int corner = 0; corner < 3; corner++) {
            part.corner(first + corner, toCamera, from);
            part.corner(first + (corner + 1) % 3, toCamera, to);
            if (isBeyondNear(from)) {
                project(from.x, from.y, -1.0 / from.z, 3 * next++);
            }
            if (isBeyondNear(from) != isBeyondNear(to)) {
                double t = ((double) from.z + camera.near()) / ((double) from.z - to.z);
                double x = from.x + t * ((double) to.x - from.x);
                double y = from.y + t * ((double) to.y - from.y);
                project(x, y, 1.0 / camera.near(), 3 * next++);
            }
        }
        for (int corner = 2; corner < next; corner++) {
            drawTriangle(0, 3 * (corner - 1), 3 * corner);
        }
    }

    private void drawTriangle(int a, int b, int c) {
        double[] p = projected;
        double area = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[c] - p[a]) * (p[b + 1] - p[a + 1]);
        // Y runs down the picture, so a front face has a negative area.
        if (area == 0 || (!surface.doubleSided() && (area > 0) != mirrored)) {
            return;
        }
        int top = p[a + 1] <= p[b + 1] ? a : b;
        int bottom = a + b - top;
        top = p[c + 1] < p[top + 1] ? c : top;
        bottom = p[c + 1] >= p[bottom + 1] ? c : bottom;
        int middle = a + b + c - top - bottom;
        int firstRow = firstSampleFrom(p[top + 1], samples.height);
        int endRow = firstSampleFrom(p[bottom + 1], samples.height);
        if (firstRow >= endRow) {
            return;
        }
        double toB = (p[b + 2] - p[a + 2]) / area;
        double toC = (p[c + 2] - p[a + 2]) / area;
        double perColumn = toB * (p[c + 1] - p[a + 1]) - toC * (p[b + 1] - p[a + 1]);
        double perRow = toC * (p[b] - p[a]) - toB * (p[c] - p[a]);
        for (int row = firstRow; row < endRow; row++) {
            double y = row + 0.5;
            int one = crossing(top, bottom, y);
            int other = y < p[middle + 1] ? crossing(top, middle, y) : crossing(middle, bottom, y);
            double atLeftEdge = p[a + 2] + (y - p[a + 1]) * perRow + (0.5 - p[a]) * perColumn;
            drawSpan(row, Math.min(one, other), Math.max(one, other), atLeftEdge, perColumn);
        }
    }

    private int crossing(int upper, int lower, double y) {
        double[] p = projected;
        double t = (y - p[upper + 1]) / (p[lower + 1] - p[upper + 1]);
        return firstSampleFrom(p[upper] + t * (p[lower] - p[upper]), samples.width);
    }

    private void drawSpan(int row, int start, int end, double atLeftEdge, double perColumn) {
        boolean opaque = surface.alphaMode() == AlphaMode.OPAQUE;
        for (int column = start; column < end; column++) {
            int sample = row * samples.width + column;
            float nearness = (float) (atLeftEdge + column * perColumn);
            if (!samples.wouldShow(sample, nearness) || isBehindBlended(sample, nearness)) {
                continue;
            }
            if (surface.writesDepth()) {
                blendedDepths[sample] = nearness;
            }
            if (counts != null) {
                counts.bySample()[sample]++;
                counts.byPart()[SampleBuffer.part(id)]++;
            }
            if (opaque) {
                samples.putSolid(sample, nearness, id);
            } else if (counts == null || !surface.blends()) {
                drawSeeThrough(column, row, nearness);
            }
        }
    }

    /** A later layer in the same plane still shows, as it does in the clients. */
    private boolean isBehindBlended(int sample, float nearness) {
        return blendedDepths.length > 0 && nearness * SampleBuffer.TIE < blendedDepths[sample];
    }

    private void drawSeeThrough(int column, int row, float nearness) {
        fragment.select(SampleBuffer.part(id), SampleBuffer.triangle(id));
        fragment.moveTo((column + 0.5f) / SampleBuffer.GRID, (row + 0.5f) / SampleBuffer.GRID);
        float alpha = fragment.alpha();
        if (surface.blends() ? !ordered && alpha >= 1 - FAINT : alpha >= surface.alphaCutoff()) {
            samples.putSolid(row * samples.width + column, nearness, id);
        } else if (surface.blends() && alpha > FAINT) {
            samples.putBlended(row * samples.width + column, nearness, id, alpha, surface.renderOrder());
        }
    }

    /** The first sample whose centre is at or past a coordinate, from 0 to {@code count}. */
    private static int firstSampleFrom(double coordinate, int count) {
        return coordinate > count ? count : coordinate > 0 ? (int) Math.ceil(coordinate - 0.5) : 0;
    }
}
