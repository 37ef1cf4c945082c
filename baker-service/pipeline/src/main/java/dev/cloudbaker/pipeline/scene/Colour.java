package dev.cloudbaker.pipeline.scene;

/** A colour in linear light. */
public record Colour(float red, float green, float blue, float alpha) {
    public static final Colour WHITE = new Colour(1, 1, 1, 1);
    public static final Colour BLACK = new Colour(0, 0, 0, 1);

    /** Channel 0 to 3. */
    public float get(int channel) {
        return channel == 0 ? red : channel == 1 ? green : channel == 2 ? blue : alpha;
    }

    /** The largest of red, green and blue. */
    public float peak() {
        return Math.max(red, Math.max(green, blue));
    }
}
