package dev.cloudbaker.pipeline.texture.bc7;

import dev.cloudbaker.pipeline.texture.encode.Direction;
import dev.cloudbaker.pipeline.texture.encode.Texels;

/**
 * Two endpoints and an index for each texel of a subset. Fitting alternates between the best endpoints for the indices,
 * by least squares, and the best indices for those endpoints as they can be stored.
 */
final class Line {
    private static final long SIGNS = Texels.ONES << 15;

    /** The endpoints, as the 8-bit colours that they decode to. */
    long first;

    long second;

    /** Four bits for each of the block's texels. */
    long indices;

    int error;

    private final long[] colours;
    private final Direction direction = new Direction();
    private final int[] positions = new int[16];
    private Precision precision;
    private int subset;
    private int count;
    private long channels;
    private long sum;

    // Over the subset, for least squares: indices, their squares, and colours times indices.
    private int indexSum;
    private int indexSquares;
    private long weightedSum;

    private long nextFirst;
    private long nextSecond;

    Line(Texels texels, Precision precision) {
        this.colours = texels.colours();
        this.precision = precision;
    }

    /**
     * Fits the line anew.
     *
     * @param channelMask 0xFFFF in each channel that the line stands for
     * @param colourSum the sum of the subset's colours
     */
    void fit(int texelMask, long channelMask, long colourSum, float[] axis, Precision newPrecision) {
        precision = newPrecision;
        subset = texelMask;
        count = Integer.bitCount(texelMask);
        channels = channelMask;
        sum = colourSum;
        error = Integer.MAX_VALUE;
        spreadAlong(axis);
        solve();
        assign();
    }

    /** Takes another turn, and returns whether it helped. */
    boolean refine() {
        if (error == 0) {
            return false;
        }
        solve();
        return (nextFirst != first || nextSecond != second) && assign();
    }

    /** Spreads the indices evenly from the first texel along an axis to the last. */
    private void spreadAlong(float[] axis) {
        direction.set(axis, 256);
        int lowest = Integer.MAX_VALUE;
        int highest = Integer.MIN_VALUE;
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            int texel = Integer.numberOfTrailingZeros(rest);
            int position = direction.dot(colours[texel]);
            positions[texel] = position;
            lowest = Math.min(lowest, position);
            highest = Math.max(highest, position);
        }
        int scale = (int) ((precision.weights.length - 1) * (float) (1 << 24) / (highest - lowest + 1));
        int indexTotal = 0;
        int squares = 0;
        long weighted = 0;
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            int texel = Integer.numberOfTrailingZeros(rest);
            int index = ((positions[texel] - lowest) * scale + (1 << 23)) >> 24;
            indexTotal += index;
            squares += index * index;
            weighted += colours[texel] * index;
        }
        indexSum = indexTotal;
        indexSquares = squares;
        weightedSum = weighted;
    }

    private void solve() {
        int determinant = count * indexSquares - indexSum * indexSum;
        float perIndex = determinant == 0 ? 0 : (float) Precision.STEPS / determinant;
        float share = 1f / count;
        float meanIndex = indexSum * share;
        float beyondMean = precision.weights.length - 1 - meanIndex;
        int[] nearest = precision.nearest;
        long firstEven = 0;
        long firstOdd = 0;
        long secondEven = 0;
        long secondOdd = 0;
        int firstOddCost = 0;
        int secondOddCost = 0;
        for (long rest = channels & Texels.ONES; rest != 0; rest &= rest - 1) {
            int shift = Long.numberOfTrailingZeros(rest);
            int total = (int) (sum >>> shift) & 0xFFFF;
            float slope = (count * ((int) (weightedSum >>> shift) & 0xFFFF) - indexSum * total) * perIndex;
            float mean = total * Precision.STEPS * share + 0.5f;
            int from = Math.max(0, Math.min(Precision.LARGEST, (int) (mean - slope * meanIndex)));
            int to = Math.max(0, Math.min(Precision.LARGEST, (int) (mean + slope * beyondMean)));
            int nearFrom = nearest[from];
            int nearTo = nearest[to];
            firstEven |= (long) (nearFrom & 255) << shift;
            firstOdd |= (long) (nearFrom >> 16) << shift;
            secondEven |= (long) (nearTo & 255) << shift;
            secondOdd |= (long) (nearTo >> 16) << shift;
            firstOddCost += oddCost(from, nearFrom);
            secondOddCost += oddCost(to, nearTo);
        }
        Precision.Parity parity = precision.parity;
        if (parity != Precision.Parity.EACH) {
            int forced = parity == Precision.Parity.ODD ? -1 : 0;
            firstOddCost = parity == Precision.Parity.SHARED ? firstOddCost + secondOddCost : forced;
            secondOddCost = firstOddCost;
        }
        nextFirst = firstEven ^ ((firstEven ^ firstOdd) & firstOddCost >> 31);
        nextSecond = secondEven ^ ((secondEven ^ secondOdd) & secondOddCost >> 31);
    }

    /** How much more squared error the odd choice has than the even. */
    private static int oddCost(int wanted, int choices) {
        int even = (choices & 255) * Precision.STEPS - wanted;
        int odd = (choices >> 16) * Precision.STEPS - wanted;
        return odd * odd - even * even;
    }

    /** Finds indices for the next endpoints, and keeps them if they are better. */
    private boolean assign() {
        int[] weights = precision.weights;
        int last = weights.length - 1;
        long span = ((nextSecond | SIGNS) - nextFirst) ^ SIGNS;
        float scale = last * 65536f / Math.max(1, squaredLength(span));
        direction.set((short) span, (short) (span >> 16), (short) (span >> 32), (short) (span >> 48), scale);
        int origin = direction.dot(nextFirst) - 32768;
        long start = 64 * nextFirst + 32 * Texels.ONES;
        long step = nextSecond - nextFirst;
        int total = 0;
        long chosen = 0;
        int indexTotal = 0;
        int squares = 0;
        long weighted = 0;
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            int texel = Integer.numberOfTrailingZeros(rest);
            long colour = colours[texel] & channels;
            int index = Math.max(0, Math.min(last, (direction.dot(colour) - origin) >> 16));
            long decoded = (start + step * weights[index]) >>> 6 & 255 * Texels.ONES;
            total += squaredLength(((colour | SIGNS) - decoded) ^ SIGNS);
            chosen |= (long) index << (4 * texel);
            indexTotal += index;
            squares += index * index;
            weighted += colour * index;
        }
        indexSum = indexTotal;
        indexSquares = squares;
        weightedSum = weighted;
        if (total >= error) {
            return false;
        }
        error = total;
        indices = chosen;
        first = nextFirst;
        second = nextSecond;
        return true;
    }

    private static int squaredLength(long signedChannels) {
        int r = (short) signedChannels;
        int g = (short) (signedChannels >> 16);
        int b = (short) (signedChannels >> 32);
        int a = (short) (signedChannels >> 48);
        return r * r + g * g + b * b + a * a;
    }
}
