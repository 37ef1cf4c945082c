package dev.cloudbaker.pipeline.texture.astc;

import dev.cloudbaker.pack.block.AstcPartitions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The distinct ways in which ASTC can split a block into two partitions, or into three. */
final class Patterns {
    final int partitions;

    /** See {@link #transpose}. */
    final long[] elsewhere;

    private final int texels;
    private final int[] seeds;
    private final long[] masks;

    Patterns(int side, int partitions) {
        this.partitions = partitions;
        this.texels = side * side;
        int[] keptSeeds = new int[AstcPartitions.SEEDS];
        long[] keptMasks = new long[partitions * AstcPartitions.SEEDS];
        Set<List<Long>> seen = new HashSet<>();
        int[] partitionOf = new int[texels];
        int count = 0;
        for (int seed = 0; seed < AstcPartitions.SEEDS; seed++) {
            AstcPartitions.assign(seed, partitions, side, partitionOf);
            long[] pattern = new long[partitions];
            for (int texel = 0; texel < texels; texel++) {
                pattern[partitionOf[texel]] |= 1L << texel;
            }
            System.arraycopy(pattern, 0, keptMasks, partitions * count, partitions);
            Arrays.sort(pattern);
            if (Arrays.binarySearch(pattern, 0) < 0 && seen.add(List.of(pattern[0], pattern[1]))) {
                keptSeeds[count++] = seed;
            }
        }
        this.seeds = Arrays.copyOf(keptSeeds, count);
        this.masks = Arrays.copyOf(keptMasks, partitions * count);
        this.elsewhere = transpose();
    }

    int count() {
        return seeds.length;
    }

    int seed(int pattern) {
        return seeds[pattern];
    }

    long mask(int pattern, int partition) {
        return masks[partitions * pattern + partition];
    }

    /** The longs that a set of patterns takes, at one bit a pattern. */
    int words() {
        return (seeds.length + 63) / 64;
    }

    /** For each word, texel and partition in turn: the patterns that do not put that texel in that partition. */
    private long[] transpose() {
        long[] sets = new long[words() * texels * partitions];
        Arrays.fill(sets, -1L);
        for (int at = 0; at < masks.length; at++) {
            int pattern = at / partitions;
            for (long left = masks[at]; left != 0; left &= left - 1) {
                int texel = Long.numberOfTrailingZeros(left);
                sets[(pattern / 64 * texels + texel) * partitions + at % partitions] ^= 1L << pattern;
            }
        }
        return sets;
    }
}
