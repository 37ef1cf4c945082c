package dev.cloudbaker.loader.render;

/** The lights of a frame, as data: when more are offered than can be shaded, the weakest are left out. */
public final class Lights {
    /** The most that a shader has room for. */
    public static final int MOST = 22;

    /**
     * Floats for each light: position and range (0 for no limit, -1 for a directional light); colour and cone scale;
     * direction and cone offset.
     */
    public static final int FLOATS = 12;

    private final float[] values;
    private final float[] strengths;
    private int count;

    Lights(int most) {
        strengths = new float[Math.min(most, MOST)];
        values = new float[strengths.length * FLOATS];
    }

    /** Offers a light's {@link #FLOATS} numbers, with how much it would be missed. */
    public void offer(float[] light, float strength) {
        int slot = count;
        if (count < strengths.length) {
            count++;
        } else {
            slot = 0;
            for (int i = 1; i < count; i++) {
                slot = strengths[i] < strengths[slot] ? i : slot;
            }
            if (count == 0 || strengths[slot] >= strength) {
                return;
            }
        }
        strengths[slot] = strength;
        System.arraycopy(light, 0, values, slot * FLOATS, FLOATS);
    }

    public int count() {
        return count;
    }

    public float[] values() {
        return values;
    }

    void clear() {
        count = 0;
    }
}
