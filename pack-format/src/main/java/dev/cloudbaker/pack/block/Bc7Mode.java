package dev.cloudbaker.pack.block;

import java.util.List;

/**
 * The fields of one of BC7's eight block layouts.
 *
 * @param parityBits the extra low bits in each subset: none, one shared by both endpoints, or one for each
 * @param secondIndexBits 0 unless one channel has indices of its own
 */
public record Bc7Mode(
        int number,
        int subsets,
        int partitionBits,
        int colourBits,
        int alphaBits,
        int parityBits,
        int indexBits,
        int secondIndexBits) {
    private static final List<Bc7Mode> ALL = List.of(
            new Bc7Mode(0, 3, 4, 4, 0, 2, 3, 0),
            new Bc7Mode(1, 2, 6, 6, 0, 1, 3, 0),
            new Bc7Mode(2, 3, 6, 5, 0, 0, 2, 0),
            new Bc7Mode(3, 2, 6, 7, 0, 2, 2, 0),
            new Bc7Mode(4, 1, 0, 5, 6, 0, 2, 3),
            new Bc7Mode(5, 1, 0, 7, 8, 0, 2, 2),
            new Bc7Mode(6, 1, 0, 7, 7, 2, 4, 0),
            new Bc7Mode(7, 2, 6, 5, 5, 2, 2, 0));

    public static Bc7Mode of(int number) {
        return ALL.get(number);
    }

    /** How far an index of this many bits lies from the first endpoint to the second, out of 64. */
    public static int weight(int index, int bits) {
        int last = (1 << bits) - 1;
        return (index * 64 + last / 2) / last;
    }

    /** The 8-bit value of an endpoint's channel that is stored in 4 to 8 bits, its parity bit included. */
    public static int expand(int stored, int bits) {
        return stored << (8 - bits) | stored >> (2 * bits - 8);
    }
}
