package dev.cloudbaker.pipeline.texture.encode;

/**
 * Turns texels into 128-bit blocks, which depend on nothing but that one call. A texel has red in its lowest byte, and a
 * block is two longs, the low half first. An encoder keeps scratch space, so each thread needs its own.
 */
public interface BlockEncoder {
    /**
     * Encodes blocks whose texels follow one another, row by row within each.
     *
     * @param density their share of the blocks that will be seen around them. Where most are flat or repeated, the few
     *     others hold all the error, and there is time to search them harder
     */
    void encode(int[] texels, int count, float density, long[] blocks);

    /** Encodes exactly one colour. */
    void constant(int colour, long[] block);
}
