package dev.cloudbaker.pipeline.texture.astc;

/**
 * Finds the patterns that differ least from a grouping of a block's texels. It counts for 64 patterns at once: each long
 * holds the same bit of 64 counters.
 */
final class PatternMatcher {
    private static final int COUNTER_BITS = 6;
    private static final int MOST_WORDS = 6 * 16;
    private static final int[][] PAIRINGS = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

    /** What the last match found, in no order. */
    final int[] found = new int[64];

    private final int[] offsets;
    private final long[] counters = new long[COUNTER_BITS * MOST_WORDS];
    private final long[] nearer = new long[MOST_WORDS];
    private final long[] tied = new long[MOST_WORDS];

    PatternMatcher(int texels) {
        this.offsets = new int[texels];
    }

    /** Finds so many patterns in two that are nearest to a group and the rest. */
    void inTwo(Patterns patterns, long group, int wanted) {
        for (int texel = 0; texel < offsets.length; texel++) {
            offsets[texel] = 2 * texel + (int) (group >>> texel & 1);
        }
        for (int word = 0; word < patterns.words(); word++) {
            // Differing everywhere is as good as nowhere. From this start the top bit says which is nearer.
            count(patterns, word, 32 - offsets.length / 2, word);
            long opposite = counters[COUNTER_BITS * word + COUNTER_BITS - 1];
            for (int bit = 0; bit < COUNTER_BITS; bit++) {
                counters[COUNTER_BITS * word + bit] ^= opposite;
            }
        }
        select(patterns, patterns.words(), wanted);
    }

    /** The same for patterns in three, however their partitions pair with two groups and the rest. */
    void inThree(Patterns patterns, long first, long second, int wanted) {
        int slot = 0;
        for (int[] pairing : PAIRINGS) {
            for (int texel = 0; texel < offsets.length; texel++) {
                offsets[texel] = 3 * texel + pairing[(int) ((first >>> texel & 1) + 2 * (second >>> texel & 1))];
            }
            for (int word = 0; word < patterns.words(); word++) {
                count(patterns, word, 0, slot++);
            }
        }
        select(patterns, slot, wanted);
    }

    /** Adds up the differing texels, four at a time, with carry-save adders. */
    private void count(Patterns patterns, int word, int start, int slot) {
        long[] sets = patterns.elsewhere;
        int base = word * offsets.length * patterns.partitions;
        long ones = 0;
        long twos = -(start >> 1 & 1L);
        long fours = -(start >> 2 & 1L);
        long eights = -(start >> 3 & 1L);
        long sixteens = -(start >> 4 & 1L);
        long thirtyTwos = 0;
        for (int texel = 0; texel < offsets.length; texel += 4) {
            long a = sets[base + offsets[texel]];
            long b = sets[base + offsets[texel + 1]];
            long c = sets[base + offsets[texel + 2]];
            long d = sets[base + offsets[texel + 3]];
            long firstCarry = (a & b) | ((a ^ b) & ones);
            ones ^= a ^ b;
            long secondCarry = (c & d) | ((c ^ d) & ones);
            ones ^= c ^ d;
            long carry = (firstCarry & secondCarry) | ((firstCarry ^ secondCarry) & twos);
            twos ^= firstCarry ^ secondCarry;
            thirtyTwos ^= carry & fours & eights & sixteens;
            sixteens ^= carry & fours & eights;
            eights ^= carry & fours;
            fours ^= carry;
        }
        int at = COUNTER_BITS * slot;
        counters[at] = ones;
        counters[at + 1] = twos;
        counters[at + 2] = fours;
        counters[at + 3] = eights;
        counters[at + 4] = sixteens;
        counters[at + 5] = thirtyTwos;
        tied[slot] = -1L >>> Math.max(0, 64 * (word + 1) - patterns.count());
        nearer[slot] = 0;
    }

    /** A radix selection, from the counters' top bit down. Ties go to the earlier pattern. */
    private void select(Patterns patterns, int slots, int wanted) {
        int missing = wanted;
        for (int bit = COUNTER_BITS - 1; bit >= 0; bit--) {
            int lower = 0;
            for (int slot = 0; slot < slots; slot++) {
                lower += Long.bitCount(tied[slot] & ~counters[COUNTER_BITS * slot + bit]);
            }
            long takeAll = lower < missing ? -1 : 0;
            missing -= lower & (int) takeAll;
            for (int slot = 0; slot < slots; slot++) {
                long zero = ~counters[COUNTER_BITS * slot + bit];
                nearer[slot] |= tied[slot] & zero & takeAll;
                tied[slot] &= zero ^ takeAll;
            }
        }
        list(tied, slots, patterns.words(), list(nearer, slots, patterns.words(), 0, wanted), wanted);
    }

    private int list(long[] sets, int slots, int words, int from, int wanted) {
        int count = from;
        for (int slot = 0; slot < slots; slot++) {
            for (long left = sets[slot]; left != 0 && count < wanted; left &= left - 1) {
                found[count++] = 64 * (slot % words) + Long.numberOfTrailingZeros(left);
            }
        }
        return count;
    }
}
