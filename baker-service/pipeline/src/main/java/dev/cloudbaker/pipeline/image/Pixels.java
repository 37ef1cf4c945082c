package dev.cloudbaker.pipeline.image;

/** Texels as 8-bit R, G, B, A, top row first. Alpha is not premultiplied. */
public record Pixels(int width, int height, byte[] rgba) {
    public Pixels {
        if (width < 1 || height < 1 || rgba.length != 4L * width * height) {
            throw new IllegalArgumentException(rgba.length + " bytes are not " + width + " by " + height + " texels");
        }
    }

    /** Transparent black. */
    public static Pixels blank(int width, int height) {
        return new Pixels(width, height, new byte[Math.multiplyExact(4 * width, height)]);
    }

    /** Channel 0 to 3 of a texel, from 0 to 255. */
    public int get(int x, int y, int channel) {
        return rgba[4 * (y * width + x) + channel] & 0xFF;
    }
}
