package dev.cloudbaker.pipeline.texture;

/** The size of a texture's largest level. Its sides are multiples of 4, as graphics APIs demand of BC7. */
public record TextureSize(int width, int height) {
    /** A side this short may be a palette, so it is multiplied and never refiltered. */
    private static final int PALETTE_SIDE = 64;

    /** The size that is closest to an image's own, with no side over {@code largestSide}. */
    public static TextureSize within(int width, int height, int largestSide) {
        int largest = Math.max(4, largestSide / 4 * 4);
        double scale = Math.min(1, (double) largest / Math.max(width, height));
        return new TextureSize(side(width, scale, largest), side(height, scale, largest));
    }

    private static int side(int texels, double scale, int largest) {
        int multiplied = texels % 4 == 0 ? texels : texels % 2 == 0 ? 2 * texels : 4 * texels;
        if (scale == 1 && texels < PALETTE_SIDE && multiplied <= largest) {
            return multiplied;
        }
        return Math.max(4, 4 * (int) Math.round(texels * scale / 4));
    }
}
