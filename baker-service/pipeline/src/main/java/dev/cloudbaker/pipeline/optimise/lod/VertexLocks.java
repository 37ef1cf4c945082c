package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.geometry.Directions;
import dev.cloudbaker.pipeline.geometry.MeshInstance;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/** Finds the vertices whose collapse would open a hole: where two primitives' open edges meet, and the corners of sheets. */
final class VertexLocks {
    /** How near two vertices must be to count as one place, as a share of the median mesh's size. */
    private static final double TOLERANCE = 1e-4;

    private VertexLocks() {}

    /**
     * What holds one primitive in place.
     *
     * @param vertices those that must not move
     * @param joined whether some copy's open edge meets another's, so that the two are parts of one surface
     */
    record Locks(BitSet vertices, boolean joined) {}

    static Map<Primitive, Locks> find(List<Primitive> primitives, List<MeshInstance> placements) {
        Map<Primitive, int[]> borders = new HashMap<>();
        List<OpenEdges> outlines =
                primitives.parallelStream().map(OpenEdges::new).toList();
        Map<Primitive, BitSet> locked = new HashMap<>();
        for (int i = 0; i < primitives.size(); i++) {
            borders.put(primitives.get(i), outlines.get(i).vertices());
            locked.put(primitives.get(i), outlines.get(i).sheetCorners());
        }
        Set<Primitive> joined = new HashSet<>();
        double cell = TOLERANCE * medianSize(placements);
        // Two grids, so that near points which a cell wall of one parts still meet in the other.
        for (double shift : new double[] {0.21, 0.71}) {
            LongStream.Builder places = LongStream.builder();
            for (MeshInstance placement : placements) {
                for (Primitive primitive : placement.mesh().primitives()) {
                    long[] own = cells(
                            primitive, Objects.requireNonNull(borders.get(primitive)), placement.world(), cell, shift);
                    Arrays.sort(own);
                    IntStream.range(0, own.length)
                            .filter(i -> i == 0 || own[i] != own[i - 1])
                            .forEach(i -> places.add(own[i]));
                }
            }
            long[] all = places.build().sorted().toArray();
            long[] shared = IntStream.range(1, all.length)
                    .filter(i -> all[i] == all[i - 1])
                    .mapToLong(i -> all[i])
                    .toArray();
            for (MeshInstance placement : shared.length == 0 ? List.<MeshInstance>of() : placements) {
                for (Primitive primitive : placement.mesh().primitives()) {
                    int[] border = Objects.requireNonNull(borders.get(primitive));
                    long[] own = cells(primitive, border, placement.world(), cell, shift);
                    BitSet locks = Objects.requireNonNull(locked.get(primitive));
                    for (int i = 0; i < own.length; i++) {
                        if (Arrays.binarySearch(shared, own[i]) >= 0) {
                            locks.set(border[i]);
                            joined.add(primitive);
                        }
                    }
                }
            }
        }
        Map<Primitive, Locks> all = new HashMap<>();
        locked.forEach((primitive, vertices) -> all.put(primitive, new Locks(vertices, joined.contains(primitive))));
        return all;
    }

    private static long[] cells(Primitive primitive, int[] vertices, Matrix4fc world, double cell, double shift) {
        long[] cells = new long[vertices.length];
        float[] positions = primitive.vertices().positions();
        Vector3f point = new Vector3f();
        for (int i = 0; i < vertices.length; i++) {
            world.transformPosition(Directions.read(positions, 3 * vertices[i], point));
            for (int axis = 0; axis < 3; axis++) {
                cells[i] = Long.rotateLeft(
                        (cells[i] + (long) Math.floor(point.get(axis) / cell + shift)) * 0x9E3779B97F4A7C15L, 29);
            }
        }
        return cells;
    }

    private static double medianSize(List<MeshInstance> placements) {
        Map<Mesh, Float> sizes = new HashMap<>();
        double[] sorted = placements.stream()
                .mapToDouble(placement -> sizes.computeIfAbsent(
                                placement.mesh(), mesh -> mesh.bounds().size())
                        * Transforms.largestScale(placement.world()))
                .filter(size -> size > 0)
                .sorted()
                .toArray();
        return sorted.length == 0 ? 1 : sorted[sorted.length / 2];
    }
}
