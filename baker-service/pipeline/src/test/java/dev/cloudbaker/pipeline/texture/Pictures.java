package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pipeline.image.Pixels;
import java.util.Random;
import java.util.function.IntBinaryOperator;

/** Test images, and how far two of them differ. */
final class Pictures {
    private Pictures() {}

    static int rgba(int r, int g, int b, int a) {
        return r | g << 8 | b << 16 | a << 24;
    }

    static Pixels paint(int width, int height, IntBinaryOperator colourAt) {
        Pixels pixels = Pixels.blank(width, height);
        for (int texel = 0; texel < width * height; texel++) {
            int colour = colourAt.applyAsInt(texel % width, texel / width);
            for (int channel = 0; channel < 4; channel++) {
                pixels.rgba()[4 * texel + channel] = (byte) (colour >> (8 * channel));
            }
        }
        return pixels;
    }

    /** Opaque gradients under some grain, so that no two blocks are alike. */
    static Pixels grainy(int width, int height, long seed) {
        Random random = new Random(seed);
        return paint(width, height, (x, y) -> {
            int grain = random.nextInt(24);
            return rgba(200 * x / width + grain, 200 * y / height + grain, 100 + grain, 255);
        });
    }

    /** In decibels, over the first so many channels. */
    static double psnr(byte[] expected, byte[] actual, int channels) {
        double squares = 0;
        for (int at = 0; at < expected.length; at++) {
            int difference = at % 4 < channels ? (expected[at] & 255) - (actual[at] & 255) : 0;
            squares += difference * difference;
        }
        return 10 * Math.log10(255.0 * 255 * channels * expected.length / 4 / squares);
    }
}
