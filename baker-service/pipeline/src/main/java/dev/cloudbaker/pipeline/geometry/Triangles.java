package dev.cloudbaker.pipeline.geometry;

import dev.cloudbaker.pipeline.scene.Primitive;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.joml.Vector3f;

/** Measures and selects indexed triangles. */
public final class Triangles {
    private Triangles() {}

    /** The cross product of two edges of the triangle that starts at index {@code at}: its normal, twice its area long. */
    public static Vector3f cross(float[] positions, int[] indices, int at, Vector3f result) {
        int a = 3 * indices[at];
        int b = 3 * indices[at + 1];
        int c = 3 * indices[at + 2];
        return result.set(
                        positions[b] - positions[a],
                        positions[b + 1] - positions[a + 1],
                        positions[b + 2] - positions[a + 2])
                .cross(
                        positions[c] - positions[a],
                        positions[c + 1] - positions[a + 1],
                        positions[c + 2] - positions[a + 2]);
    }

    public static double area(float[] positions, int[] indices) {
        Vector3f cross = new Vector3f();
        double sum = 0;
        for (int at = 0; at < indices.length; at += 3) {
            cross(positions, indices, at, cross);
            sum += Math.sqrt((double) cross.x * cross.x + (double) cross.y * cross.y + (double) cross.z * cross.z);
        }
        return sum / 2;
    }

    /** The area in UV space of the triangle that starts at index {@code at}; its sign tells mirrored from plain. */
    public static float signedUvArea(float[] uvs, int[] indices, int at) {
        int a = 2 * indices[at];
        int b = 2 * indices[at + 1];
        int c = 2 * indices[at + 2];
        return ((uvs[b] - uvs[a]) * (uvs[c + 1] - uvs[a + 1]) - (uvs[c] - uvs[a]) * (uvs[b + 1] - uvs[a + 1])) / 2;
    }

    public static double uvArea(float[] uvs, int[] indices) {
        double sum = 0;
        for (int at = 0; at < indices.length; at += 3) {
            sum += Math.abs(signedUvArea(uvs, indices, at));
        }
        return sum;
    }

    /** The triangles for whose first index's place {@code keep} holds, in their order. */
    public static int[] filter(int[] indices, IntPredicate keep) {
        int[] kept = new int[indices.length];
        int count = 0;
        for (int at = 0; at < indices.length; at += 3) {
            if (keep.test(at)) {
                System.arraycopy(indices, at, kept, count, 3);
                count += 3;
            }
        }
        return Arrays.copyOf(kept, count);
    }

    /** The same triangles facing the other way. */
    public static int[] reversed(int[] indices) {
        int[] result = indices.clone();
        for (int at = 0; at < indices.length; at += 3) {
            result[at + 1] = indices[at + 2];
            result[at + 2] = indices[at + 1];
        }
        return result;
    }

    /** Each index replaced by its entry in {@code table}. */
    public static int[] remapped(int[] indices, int[] table) {
        int[] result = new int[indices.length];
        for (int i = 0; i < indices.length; i++) {
            result[i] = table[indices[i]];
        }
        return result;
    }

    /** The primitive with the indices of every level changed. */
    public static Primitive mapLevels(Primitive primitive, UnaryOperator<int[]> change) {
        return primitive.withLevels(primitive.levels().stream()
                .map(level -> new Primitive.Level(change.apply(level.indices()), level.error()))
                .toList());
    }
}
