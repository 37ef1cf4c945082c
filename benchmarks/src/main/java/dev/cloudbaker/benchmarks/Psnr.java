package dev.cloudbaker.benchmarks;

import dev.cloudbaker.pipeline.image.Pixels;
import java.util.function.IntPredicate;

/** Peak signal to noise ratio, in decibels, over stored red, green and blue values. */
final class Psnr {
    private Psnr() {}

    static double of(Pixels expected, byte[] actual) {
        return of(expected, actual, texel -> true);
    }

    /** Over the texels that count. A perfect match is taken to be off by 1 in one value. */
    static double of(Pixels expected, byte[] actual, IntPredicate counts) {
        long squares = 0;
        long values = 0;
        for (int at = 0; at < actual.length; at++) {
            if (at % 4 < 3 && counts.test(at / 4)) {
                long miss = (expected.rgba()[at] & 255L) - (actual[at] & 255);
                squares += miss * miss;
                values++;
            }
        }
        return 10 * Math.log10(255.0 * 255 * values / Math.max(1, squares));
    }
}
