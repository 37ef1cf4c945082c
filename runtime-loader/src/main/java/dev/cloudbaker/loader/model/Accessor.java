package dev.cloudbaker.loader.model;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Numbers as they lie in a pack.
 *
 * @param view holds them; every accessor of one buffer view shares this object
 * @param componentType the glTF constant, which is also OpenGL's
 * @param stride bytes from one element to the next
 */
public record Accessor(
        ByteBuffer view, int offset, int stride, int count, int components, int componentType, boolean normalized) {
    static final int BYTE = 5120;
    static final int UNSIGNED_BYTE = 5121;
    static final int SHORT = 5122;
    static final int UNSIGNED_SHORT = 5123;
    static final int UNSIGNED_INT = 5125;
    static final int FLOAT = 5126;

    /** Floats made in code. */
    public static Accessor of(float[] values, int components) {
        ByteBuffer view = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        view.asFloatBuffer().put(values);
        return new Accessor(view, 0, components * Float.BYTES, values.length / components, components, FLOAT, false);
    }

    /** Indices made in code. */
    public static Accessor of(short[] indices) {
        ByteBuffer view = ByteBuffer.allocate(indices.length * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        view.asShortBuffer().put(indices);
        return new Accessor(view, 0, Short.BYTES, indices.length, 1, UNSIGNED_SHORT, false);
    }

    static int bytesOf(int componentType) {
        return switch (componentType) {
            case BYTE, UNSIGNED_BYTE -> 1;
            case SHORT, UNSIGNED_SHORT -> 2;
            case UNSIGNED_INT, FLOAT -> 4;
            default -> throw new IllegalArgumentException("there is no component type " + componentType);
        };
    }

    /** One component of one element, with any quantization undone. */
    public float get(int element, int component) {
        int at = offset + element * stride + component * bytesOf(componentType);
        if (componentType == FLOAT) {
            return view.getFloat(at);
        }
        float whole = integerAt(at);
        if (!normalized) {
            return whole;
        }
        return switch (componentType) {
            case BYTE -> Math.max(-1, whole / 127);
            case UNSIGNED_BYTE -> whole / 255;
            case SHORT -> Math.max(-1, whole / 32767);
            default -> whole / 65535;
        };
    }

    /** One element of an index accessor. */
    public int index(int element) {
        return integerAt(offset + element * stride);
    }

    /** Every component, in order. */
    public float[] floats() {
        float[] all = new float[count * components];
        for (int i = 0; i < all.length; i++) {
            all[i] = get(i / components, i % components);
        }
        return all;
    }

    private int integerAt(int at) {
        return switch (componentType) {
            case BYTE -> view.get(at);
            case UNSIGNED_BYTE -> Byte.toUnsignedInt(view.get(at));
            case SHORT -> view.getShort(at);
            case UNSIGNED_SHORT -> Short.toUnsignedInt(view.getShort(at));
            default -> view.getInt(at);
        };
    }
}
