package dev.cloudbaker.pipeline.image;

import java.util.Arrays;

/** Converts between 8-bit sRGB and linear light by table. Every byte survives the round trip. */
public final class Srgb {
    /** Linear white in the fixed-point form. */
    static final int FIXED_ONE = 65535;

    private static final float[] LINEAR = new float[256];
    private static final int[] FIXED = new int[256];
    private static final byte[] ENCODED = new byte[FIXED_ONE + 1];

    static {
        int start = 0;
        for (int value = 0; value < 256; value++) {
            LINEAR[value] = (float) curve(value);
            FIXED[value] = Math.round(LINEAR[value] * FIXED_ONE);
            int end = Math.min(ENCODED.length, (int) Math.ceil(curve(value + 0.5) * FIXED_ONE));
            Arrays.fill(ENCODED, start, end, (byte) value);
            start = end;
        }
    }

    private Srgb() {}

    /** Light from 0 to 1, for the low 8 bits of {@code srgb}. */
    public static float toLinear(int srgb) {
        return LINEAR[srgb & 0xFF];
    }

    /** The nearest sRGB value, from 0 to 255. Light outside 0 to 1 is clamped. */
    public static int fromLinear(float linear) {
        return fromFixed((int) (Math.min(1f, Math.max(0f, linear)) * FIXED_ONE + 0.5f));
    }

    static int toFixed(int srgb) {
        return FIXED[srgb & 0xFF];
    }

    static int fromFixed(int linear) {
        return ENCODED[linear] & 0xFF;
    }

    private static double curve(double value) {
        double share = value / 255;
        return share <= 0.04045 ? share / 12.92 : StrictMath.pow((share + 0.055) / 1.055, 2.4);
    }
}
