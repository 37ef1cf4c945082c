package dev.cloudbaker.pack.manifest;

/** An axis-aligned box, in metres. */
public record Bounds(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
    /** The box that holds nothing, and that any union replaces. */
    public static final Bounds EMPTY = new Bounds(
            Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE);

    /** The box round points given as x, y, z triples. */
    public static Bounds of(float[] points) {
        float[] min = {Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE};
        float[] max = {-Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE};
        for (int i = 0; i < points.length; i += 3) {
            for (int axis = 0; axis < 3; axis++) {
                min[axis] = Math.min(min[axis], points[i + axis]);
                max[axis] = Math.max(max[axis], points[i + axis]);
            }
        }
        return new Bounds(min[0], min[1], min[2], max[0], max[1], max[2]);
    }

    /** The box round both. */
    public Bounds union(Bounds other) {
        return new Bounds(
                Math.min(minX, other.minX),
                Math.min(minY, other.minY),
                Math.min(minZ, other.minZ),
                Math.max(maxX, other.maxX),
                Math.max(maxY, other.maxY),
                Math.max(maxZ, other.maxZ));
    }

    /** The middle along axis 0, 1 or 2. */
    public float centre(int axis) {
        return axis == 0 ? (minX + maxX) / 2 : axis == 1 ? (minY + maxY) / 2 : (minZ + maxZ) / 2;
    }

    /** The length along axis 0, 1 or 2. */
    public float extent(int axis) {
        return Math.max(0, axis == 0 ? maxX - minX : axis == 1 ? maxY - minY : maxZ - minZ);
    }

    /** The longest side. */
    public float size() {
        return Math.max(extent(0), Math.max(extent(1), extent(2)));
    }
}
