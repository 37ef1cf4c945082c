package dev.cloudbaker.pipeline.geometry;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Keeps normals and tangents of unit length. */
public final class Directions {
    private Directions() {}

    /** Scales a vector to unit length in place, and says whether it had a direction. */
    public static boolean normalise(Vector3f vector) {
        double length =
                Math.sqrt((double) vector.x * vector.x + (double) vector.y * vector.y + (double) vector.z * vector.z);
        if (length == 0 || !Double.isFinite(length)) {
            return false;
        }
        vector.set(vector.x / length, vector.y / length, vector.z / length);
        return true;
    }

    public static Vector3f read(float[] values, int at, Vector3f result) {
        return result.set(values[at], values[at + 1], values[at + 2]);
    }

    public static void write(Vector3fc vector, float[] values, int at) {
        values[at] = vector.x();
        values[at + 1] = vector.y();
        values[at + 2] = vector.z();
    }

    /** Unit tangents with a sign of 1 or -1. One that has no direction gets any that is square to its normal. */
    public static float[] validTangents(float[] tangents, float[] normals) {
        float[] result = new float[tangents.length];
        Vector3f tangent = new Vector3f();
        for (int vertex = 0; vertex < normals.length / 3; vertex++) {
            if (!normalise(read(tangents, 4 * vertex, tangent))) {
                read(normals, 3 * vertex, tangent);
                boolean upright = Math.abs(tangent.y) > 0.9f;
                normalise(tangent.cross(upright ? 1 : 0, upright ? 0 : 1, 0));
            }
            write(tangent, result, 4 * vertex);
            result[4 * vertex + 3] = tangents[4 * vertex + 3] < 0 ? -1 : 1;
        }
        return result;
    }
}
