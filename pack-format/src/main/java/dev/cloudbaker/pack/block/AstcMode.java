package dev.cloudbaker.pack.block;

import org.jspecify.annotations.Nullable;

/**
 * What the lowest 11 bits of an ASTC block say: its grid of weights.
 *
 * @param planes 2 if one channel has weights of its own
 */
public record AstcMode(int code, int columns, int rows, int planes, AstcRange range) {
    public static final int CODES = 2048;

    /** The low half of a block of one colour. Its high half is that colour, in 16 bits a channel. */
    public static final long CONSTANT_BLOCK = 0xFFFFFFFFFFFFFDFCL;

    /** The mode of a code, or null if it is reserved or does not fit square blocks of this side. */
    public static @Nullable AstcMode of(int code, int blockSide) {
        int a = code >> 5 & 3;
        int b = code >> 7 & 3;
        int shape = code >> 2 & 3;
        AstcMode mode;
        if ((code & 3) != 0) {
            int precision = (code & 3) << 1 | (code >> 4 & 1);
            mode = switch (shape) {
                case 0 -> create(code, b + 4, a + 2, precision, code >> 9);
                case 1 -> create(code, b + 8, a + 2, precision, code >> 9);
                case 2 -> create(code, a + 2, b + 8, precision, code >> 9);
                default ->
                    b >= 2
                            ? create(code, b, a + 2, precision, code >> 9)
                            : create(code, a + 2, b + 6, precision, code >> 9);
            };
        } else if (shape != 0 && b == 2) {
            mode = create(code, a + 6, (code >> 9) + 6, shape << 1 | (code >> 4 & 1), 0);
        } else {
            // The other grids have a side of 10 or 12, more than any block of a pack.
            return null;
        }
        boolean fits = mode.columns <= blockSide && mode.rows <= blockSide && mode.weightCount() <= 64;
        return fits && mode.weightBits() >= 24 && mode.weightBits() <= 96 ? mode : null;
    }

    public int weightCount() {
        return columns * rows * planes;
    }

    public int weightBits() {
        return range.bitCount(weightCount());
    }

    /** The bits left for endpoints, when all partitions have the same endpoint format. */
    public int endpointBits(int partitions) {
        return 128 - weightBits() - (partitions == 1 ? 17 : 29) - 2 * (planes - 1);
    }

    private static AstcMode create(int code, int columns, int rows, int precision, int topBits) {
        AstcRange range = AstcRange.all().get(precision - 2 + 6 * (topBits & 1));
        return new AstcMode(code, columns, rows, 1 + (topBits >> 1), range);
    }
}
