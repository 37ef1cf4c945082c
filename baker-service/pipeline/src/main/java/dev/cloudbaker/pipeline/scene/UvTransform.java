package dev.cloudbaker.pipeline.scene;

/** {@code KHR_texture_transform}: scale, then rotation in radians, then offset. */
public record UvTransform(float offsetU, float offsetV, float rotation, float scaleU, float scaleV) {
    public static final UvTransform IDENTITY = new UvTransform(0, 0, 0, 1, 1);

    /** A transformed copy of u, v pairs. */
    public float[] apply(float[] uvs) {
        float cos = (float) StrictMath.cos(rotation);
        float sin = (float) StrictMath.sin(rotation);
        float[] result = new float[uvs.length];
        for (int i = 0; i < uvs.length; i += 2) {
            float u = uvs[i] * scaleU;
            float v = uvs[i + 1] * scaleV;
            result[i] = cos * u + sin * v + offsetU;
            result[i + 1] = cos * v - sin * u + offsetV;
        }
        return result;
    }
}
