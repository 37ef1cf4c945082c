package dev.cloudbaker.pack.block;

/** Decodes one block at a time. It keeps scratch space, so each thread needs its own. */
public interface TexelDecoder {
    /** Fills {@code texels} row by row, with red in the lowest byte and alpha in the highest. */
    void decode(long low, long high, int[] texels);
}
