package dev.cloudbaker.pack.block;

/** The function by which a 10-bit seed splits an ASTC block's texels into partitions. */
public final class AstcPartitions {
    public static final int SEEDS = 1024;

    private AstcPartitions() {}

    /** Fills in each texel's partition. Each partition has a ramp across the block, and the highest ramp wins. */
    public static void assign(int seed, int partitions, int blockSide, int[] texels) {
        int random = hash(seed + (partitions - 1) * SEEDS);
        int bySeed = (seed & 2) != 0 ? 4 : 5;
        int byCount = partitions == 3 ? 6 : 5;
        int scale = blockSide * blockSide < 31 ? 2 : 1;
        for (int partition = 0; partition < partitions; partition++) {
            int across = random >> (8 * partition) & 15;
            int down = random >> (8 * partition + 4) & 15;
            int stepX = scale * ((across * across) >> ((seed & 1) != 0 ? bySeed : byCount));
            int stepY = scale * ((down * down) >> ((seed & 1) != 0 ? byCount : bySeed));
            int start = random >>> (14 - 4 * partition);
            for (int y = 0, texel = 0; y < blockSide; y++) {
                for (int x = 0; x < blockSide; x++, texel++) {
                    int ranked = ((start + stepX * x + stepY * y) & 63) << 2 | (3 - partition);
                    texels[texel] = partition == 0 ? ranked : Math.max(texels[texel], ranked);
                }
            }
        }
        for (int texel = 0; texel < blockSide * blockSide; texel++) {
            texels[texel] = 3 - (texels[texel] & 3);
        }
    }

    private static int hash(int seed) {
        int value = seed;
        value ^= value >>> 15;
        value *= 0xEEDE0891;
        value ^= value >>> 5;
        value += value << 16;
        value ^= value >>> 7;
        value ^= value >>> 3;
        value ^= value << 6;
        return value ^ value >>> 17;
    }
}
