package dev.cloudbaker.pack.block;

/** The 64 ways in which BC7 splits a block's texels in two, and the 64 in three. */
public final class Bc7Partitions {
    public static final int COUNT = 64;

    /** One bit a texel. */
    private static final int[] HALVES = {
        0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8, 0xFF00,
        0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C,
        0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8,
        0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6, 0x639C,
        0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22
    };

    /** Two bits a texel. */
    private static final int[] THIRDS = {
        0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
        0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
        0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
        0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
        0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
        0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
        0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
        0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254
    };

    // One hex digit a partition.
    private static final String SECOND_OF_TWO = "fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f";
    private static final String SECOND_OF_THREE = "33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33";
    private static final String THIRD_OF_THREE = "f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8";

    private Bc7Partitions() {}

    /** The subset that a texel belongs to. */
    public static int subset(int subsets, int partition, int texel) {
        return switch (subsets) {
            case 2 -> HALVES[partition] >> texel & 1;
            case 3 -> THIRDS[partition] >> (2 * texel) & 3;
            default -> 0;
        };
    }

    /** The texel of a subset whose index is stored without its top bit, which must be zero. */
    public static int anchor(int subsets, int partition, int subset) {
        if (subset == 0) {
            return 0;
        }
        String anchors = subsets == 2 ? SECOND_OF_TWO : subset == 1 ? SECOND_OF_THREE : THIRD_OF_THREE;
        return Character.digit(anchors.charAt(partition), 16);
    }
}
