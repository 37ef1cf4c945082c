package dev.cloudbaker.loader.stage;

import dev.cloudbaker.loader.model.Accessor;
import dev.cloudbaker.loader.model.Batch;
import dev.cloudbaker.loader.model.Model;
import dev.cloudbaker.loader.model.Pose;
import dev.cloudbaker.loader.model.Primitive;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** A coarse map of where an environment's surfaces are, and of how much detail each place holds. */
final class Voxels {
    static final int SIDE = 48;

    /** The share of triangles on each side that the map may leave out, such as a far sky dome or a vast floor. */
    private static final double OUTLIERS = 0.02;

    private static final int MOST_TRIANGLES = 100_000;

    /** The model's metres along one side of a cell. */
    final float cell;

    /** The low corner of the map. */
    final Vector3f origin = new Vector3f();

    /** Three corners of three numbers for each triangle, in the model's space. */
    final float[] triangles;

    private final int[] detail = new int[SIDE * SIDE * SIDE];
    private final float[] top = new float[detail.length];

    Voxels(Model model) {
        triangles = trianglesOf(model);
        Vector3f size = new Vector3f();
        for (int axis = 0; axis < 3; axis++) {
            float[] sorted = new float[triangles.length / 9];
            for (int i = 0; i < sorted.length; i++) {
                sorted[i] = triangles[i * 9 + i % 3 * 3 + axis];
            }
            Arrays.sort(sorted);
            int skipped = (int) (sorted.length * OUTLIERS);
            size.setComponent(axis, sorted[sorted.length - 1 - skipped] - sorted[skipped]);
            origin.setComponent(axis, sorted[skipped]);
        }
        cell = Math.max(1e-9f, size.get(size.maxComponent()) * 1.15f / SIDE);
        origin.fma(0.5f, size).sub(cell * SIDE / 2, cell * SIDE / 2, cell * SIDE / 2);
        Arrays.fill(top, -Float.MAX_VALUE);
        for (int at = 0; at < triangles.length; at += 9) {
            mark(corner(at), corner(at + 3), corner(at + 6));
        }
    }

    static boolean holds(float x, float y, float z) {
        return x >= 0 && y >= 0 && z >= 0 && x < SIDE && y < SIDE && z < SIDE;
    }

    /** 0 for a cell that is empty or off the map, and more the more triangles it holds. */
    int detail(float x, float y, float z) {
        return holds(x, y, z) ? detail[index(x, y, z)] : 0;
    }

    /** The height, in cells, of the highest surface in a cell that has one. */
    float top(float x, float y, float z) {
        return top[index(x, y, z)];
    }

    private static int index(float x, float y, float z) {
        return (((int) y) * SIDE + ((int) z)) * SIDE + ((int) x);
    }

    private Vector3f corner(int at) {
        return new Vector3f(triangles[at], triangles[at + 1], triangles[at + 2])
                .sub(origin)
                .div(cell);
    }

    private void mark(Vector3f a, Vector3f b, Vector3f c) {
        if (holds(a.x, a.y, a.z)) {
            detail[index(a.x, a.y, a.z)]++;
            top[index(a.x, a.y, a.z)] = Math.max(top(a.x, a.y, a.z), a.y);
        }
        b.sub(a);
        c.sub(a);
        int across = (int) Math.min(SIDE * 8, b.length() * 1.5f) + 1;
        int along = (int) Math.min(SIDE * 8, c.length() * 1.5f) + 1;
        for (int i = 0; i <= across; i++) {
            for (int j = 0; j * across <= (across - i) * along; j++) {
                float u = i / (float) across;
                float v = j / (float) along;
                float x = a.x + u * b.x + v * c.x;
                float y = a.y + u * b.y + v * c.y;
                float z = a.z + u * b.z + v * c.z;
                if (holds(x, y, z)) {
                    int at = index(x, y, z);
                    detail[at] = Math.max(1, detail[at]);
                    top[at] = Math.max(top[at], y);
                }
            }
        }
    }

    /** The coarsest level's triangles. Of a very dense batch, only some are taken. */
    private static float[] trianglesOf(Model model) {
        Pose rest = new Pose(model);
        long all =
                model.batches().stream().mapToLong(batch -> batch.triangles(2)).sum();
        int step = (int) (all / MOST_TRIANGLES + 1);
        FloatBuffer points = FloatBuffer.allocate((int) (all / step + 1) * 9);
        Vector3f point = new Vector3f();
        long seen = 0;
        for (Batch batch : model.batches()) {
            for (int copy = 0; copy < batch.copies(); copy++) {
                Matrix4f world = new Matrix4f(rest.world(batch.node()));
                if (!batch.repeats().isEmpty()) {
                    world.mulAffine(batch.repeats().get(copy));
                }
                for (Primitive primitive : batch.levels().get(2)) {
                    Accessor positions = primitive.positions();
                    for (int corner = 0; corner < primitive.triangles() * 3; corner++) {
                        if (seen++ / 3 % step == 0) {
                            int vertex = primitive.indices().index(corner);
                            world.transformPosition(
                                    positions.get(vertex, 0),
                                    positions.get(vertex, 1),
                                    positions.get(vertex, 2),
                                    point);
                            points.put(point.x).put(point.y).put(point.z);
                        }
                    }
                }
            }
        }
        return Arrays.copyOf(points.array(), points.position());
    }
}
