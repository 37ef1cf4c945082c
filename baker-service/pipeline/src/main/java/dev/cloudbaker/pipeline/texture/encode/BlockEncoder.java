package dev.cloudbaker.pipeline.texture.encode;

/**
 * Turns texels into 128-bit blocks, which depend on nothing but the texels of that one call. A texel has red in its lowest byte, and a
 * block is two longs, the low half first. An encoder keeps scratch space, so each thread needs its own.
 */
public interface BlockEncoder {
    /** Encodes blocks whose texels follow one another, row by row within each. */
    void encode(int[] texels, int count, long[] blocks);

    /** Encodes exactly one colour. */
    void constant(int colour, long[] block);
}
