package dev.cloudbaker.pack.profile;

import dev.cloudbaker.pack.json.Named;
import java.util.stream.IntStream;

/** A GPU block format. Every block takes 16 bytes. */
public enum TextureFormat implements Named {
    ASTC_4X4(4),
    ASTC_6X6(6),
    ASTC_8X8(8),
    BC7(4);

    public static final int BLOCK_BYTES = 16;

    private final int blockSide;

    TextureFormat(int blockSide) {
        this.blockSide = blockSide;
    }

    /** Texels along one side of a block. */
    public int blockSide() {
        return blockSide;
    }

    /** The number of levels in a full mip chain. */
    public static int levelCount(int width, int height) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(width, height));
    }

    /** GPU bytes of one level of a texture whose base has this size. */
    public long levelBytes(int width, int height, int level) {
        return blocks(width >> level) * blocks(height >> level) * BLOCK_BYTES;
    }

    /** Texture memory as the budgets count it: GPU bytes, with the full mip chain. */
    public long gpuBytes(int width, int height) {
        return IntStream.range(0, levelCount(width, height))
                .mapToLong(level -> levelBytes(width, height, level))
                .sum();
    }

    private long blocks(int texels) {
        return (Math.max(1L, texels) + blockSide - 1) / blockSide;
    }
}
