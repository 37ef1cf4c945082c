package dev.cloudbaker.pipeline.texture.bc7;

import dev.cloudbaker.pack.block.Bc7Mode;

/** What a mode allows one line: the values that its endpoints can take, and the points between them. */
final class Precision {
    /** Wanted values are looked up in quarters. */
    static final int STEPS = 4;

    static final int LARGEST = 255 * STEPS;

    /** How the lowest bit of a line's endpoints is stored. */
    enum Parity {
        /** With each channel. */
        NONE,
        /** Once for both endpoints. */
        SHARED,
        /** Once for each endpoint. */
        EACH,
        /** Once for each endpoint, and set, since only then can alpha be 255. */
        ODD
    }

    final Parity parity;
    final int[] weights;

    /** For each wanted value, the nearest that can be stored with a parity of 0, and 16 bits up, of 1. */
    final int[] nearest = new int[LARGEST + 1];

    Precision(int storedBits, Parity parity, int indexBits) {
        this.parity = parity;
        this.weights = new int[1 << indexBits];
        for (int index = 0; index < weights.length; index++) {
            weights[index] = Bc7Mode.weight(index, indexBits);
        }
        int stride = parity == Parity.NONE ? 1 : 2;
        int bits = storedBits + stride - 1;
        for (int odd = 0; odd < stride; odd++) {
            int stored = odd;
            for (int wanted = 0; wanted <= LARGEST; wanted++) {
                boolean last = stored + stride >= 1 << bits;
                if (!last
                        && 2 * wanted
                                > STEPS * (Bc7Mode.expand(stored, bits) + Bc7Mode.expand(stored + stride, bits))) {
                    stored += stride;
                }
                nearest[wanted] |= Bc7Mode.expand(stored, bits) << (16 * odd);
            }
        }
    }
}
