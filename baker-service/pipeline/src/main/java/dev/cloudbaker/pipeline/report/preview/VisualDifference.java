package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pipeline.image.Pixels;
import java.util.Arrays;
import java.util.List;

/**
 * How far a baked mod looks from its source, from 0 (the same) to 1, to four decimal places.
 *
 * <p>Both are drawn from the same cameras under the same light. Each picture is averaged over blocks of 2 by 2 pixels
 * into four values from 0 to 1: how much of the block is covered, and its sRGB red, green and blue times that coverage.
 * A block's difference is the largest of the four differences.
 *
 * @param mean the sum of these over all blocks of all views, divided by the sum of the larger of each block's two
 *     coverages. So empty background counts for nothing, a missing part counts by its share of the area seen, and 0.02
 *     is an average error of 5 levels in 255
 * @param worstRegion their mean over the worst square of 24 by 24 pixels in any view
 */
public record VisualDifference(double mean, double worstRegion) {
    private static final int BLOCK = 2;
    private static final int REGION = 24;
    private static final int FULL_BLOCK = BLOCK * BLOCK * 255 * 255;

    /** For pictures from the same cameras; 0 if none shows anything. */
    static VisualDifference between(List<Pixels> source, List<Pixels> baked) {
        long difference = 0;
        long covered = 0;
        long worst = 0;
        int[] ones = new int[4];
        int[] others = new int[4];
        for (int view = 0; view < source.size(); view++) {
            Pixels one = source.get(view);
            Pixels other = baked.get(view);
            // Regions overlap by half, so that no fault hides on their borders.
            long[][] quarters = new long[2 * one.height() / REGION + 2][2 * one.width() / REGION + 2];
            for (int y = 0; y + BLOCK <= one.height(); y += BLOCK) {
                for (int x = 0; x + BLOCK <= one.width(); x += BLOCK) {
                    sum(one, x, y, ones);
                    sum(other, x, y, others);
                    int coverage = Math.max(ones[3], others[3]);
                    int largest = 0;
                    for (int channel = 0; channel < 4; channel++) {
                        largest = Math.max(largest, Math.abs(ones[channel] - others[channel]));
                    }
                    difference += largest;
                    covered += coverage;
                    quarters[2 * y / REGION][2 * x / REGION] += largest;
                }
            }
            worst = Math.max(worst, worstOf(quarters));
        }
        double blocksInARegion = (double) REGION * REGION / (BLOCK * BLOCK);
        return new VisualDifference(
                covered == 0 ? 0 : rounded((double) difference / covered),
                rounded(worst / blocksInARegion / FULL_BLOCK));
    }

    private static long worstOf(long[][] quarters) {
        long worst = 0;
        for (int y = 1; y < quarters.length; y++) {
            for (int x = 1; x < quarters[y].length; x++) {
                worst = Math.max(
                        worst, quarters[y - 1][x - 1] + quarters[y - 1][x] + quarters[y][x - 1] + quarters[y][x]);
            }
        }
        return worst;
    }

    private static double rounded(double figure) {
        return Math.round(1e4 * figure) / 1e4;
    }

    /** A block's red, green and blue times their coverage, and then its coverage. */
    private static void sum(Pixels picture, int left, int top, int[] into) {
        byte[] rgba = picture.rgba();
        Arrays.fill(into, 0);
        for (int texel = 0; texel < BLOCK * BLOCK; texel++) {
            int at = 4 * ((top + texel / BLOCK) * picture.width() + left + texel % BLOCK);
            int alpha = rgba[at + 3] & 0xFF;
            into[0] += alpha * (rgba[at] & 0xFF);
            into[1] += alpha * (rgba[at + 1] & 0xFF);
            into[2] += alpha * (rgba[at + 2] & 0xFF);
            into[3] += alpha * 255;
        }
    }
}
