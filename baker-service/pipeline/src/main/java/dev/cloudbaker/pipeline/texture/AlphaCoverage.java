package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pipeline.image.Pixels;

/** Keeps the share of texels that pass a cut-out's alpha test the same in every mip, so that foliage does not thin. */
final class AlphaCoverage {
    /** When this share of a level has one alpha, no threshold can give the right coverage, and that alpha is dithered. */
    private static final double FLAT_SHARE = 0.1;

    /** How far dithered alpha lies from the cutoff, so that block compression leaves it on its side. */
    private static final int DITHER_DEPTH = 48;

    private final int cutoff;
    private final double coverage;

    AlphaCoverage(Pixels source, float alphaCutoff) {
        this.cutoff = (int) Math.ceil(alphaCutoff * 255);
        int[] counts = histogram(source);
        long passing = 0;
        for (int alpha = Math.max(0, cutoff); alpha < 256; alpha++) {
            passing += counts[alpha];
        }
        this.coverage = passing / (source.rgba().length / 4.0);
    }

    /** The level with its alpha remapped, in a copy if it has to change. */
    Pixels restore(Pixels level) {
        if (coverage == 0 || coverage == 1) {
            return level;
        }
        int[] counts = histogram(level);
        double texels = level.rgba().length / 4.0;
        double missing = coverage * texels;
        int threshold = 255;
        for (; threshold > 1 && counts[threshold] < missing; threshold--) {
            missing -= counts[threshold];
        }
        double passingTies = Math.min(1, missing / Math.max(1, counts[threshold]));
        boolean dither = threshold < 255 && counts[threshold] > Math.max(4, FLAT_SHARE * texels);
        boolean anyAbove = missing < coverage * texels;
        byte[] remap = remap(!dither && passingTies < 0.5 && anyAbove ? threshold + 1 : threshold);
        byte[] rgba = level.rgba().clone();
        for (int texel = 0; texel < texels; texel++) {
            int alpha = rgba[4 * texel + 3] & 0xFF;
            boolean tie = dither && alpha == threshold;
            rgba[4 * texel + 3] =
                    tie ? dithered(texel % level.width(), texel / level.width(), passingTies) : remap[alpha];
        }
        return new Pixels(level.width(), level.height(), rgba);
    }

    /** A ramp that takes the threshold to the cutoff, and is steep enough for clear to stay clear and solid solid. */
    private byte[] remap(int threshold) {
        double slope = Math.max((double) cutoff / threshold, (255.0 - cutoff) / Math.max(1, 255 - threshold));
        byte[] remap = new byte[256];
        for (int alpha = 1; alpha < 255; alpha++) {
            remap[alpha] = (byte) Math.max(0, Math.min(255, (int) Math.floor(cutoff + (alpha - threshold) * slope)));
        }
        remap[255] = (byte) 255;
        return remap;
    }

    private byte dithered(int x, int y, double passingShare) {
        // Steps by the plastic number spread evenly in two dimensions.
        boolean passes = (0.7548776662 * x + 0.5698402910 * y) % 1 < passingShare;
        return (byte) (passes ? Math.min(255, cutoff + DITHER_DEPTH) : Math.max(0, cutoff - DITHER_DEPTH));
    }

    private static int[] histogram(Pixels pixels) {
        int[] counts = new int[256];
        for (int at = 3; at < pixels.rgba().length; at += 4) {
            counts[pixels.rgba()[at] & 0xFF]++;
        }
        return counts;
    }
}
