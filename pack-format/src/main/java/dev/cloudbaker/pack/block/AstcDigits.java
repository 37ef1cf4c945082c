package dev.cloudbaker.pack.block;

/** How ASTC packs five digits of base 3 in 8 bits, or three of base 5 in 7. Base 1 takes no bits. */
final class AstcDigits {
    private static final AstcDigits NONE = new AstcDigits(1, new int[] {0}, 0);
    private static final AstcDigits TRITS = new AstcDigits(3, new int[] {2, 2, 1, 2, 1}, 8);
    private static final AstcDigits QUINTS = new AstcDigits(5, new int[] {3, 2, 2}, 7);

    private final int[] bitsAfter;
    private final int[][] unpacked;
    private final int[] packed;

    private AstcDigits(int base, int[] bitsAfter, int width) {
        this.bitsAfter = bitsAfter;
        this.unpacked = new int[1 << width][];
        this.packed = new int[1 << width];
        // The lowest code wins, since a group that is cut short loses its top bits.
        for (int code = unpacked.length - 1; code >= 0; code--) {
            unpacked[code] = base == 3 ? trits(code) : quints(code);
            int number = 0;
            for (int i = bitsAfter.length - 1; i >= 0; i--) {
                number = number * base + unpacked[code][i];
            }
            packed[number] = code;
        }
    }

    static AstcDigits of(int base) {
        return base == 3 ? TRITS : base == 5 ? QUINTS : NONE;
    }

    int groupSize() {
        return bitsAfter.length;
    }

    /** The bits of the code that follow a symbol's plain bits. */
    int bitsAfter(int symbol) {
        return bitsAfter[symbol];
    }

    int digit(int code, int symbol) {
        return unpacked[code][symbol];
    }

    /** The code for a group's digits, given as one number with the first digit least significant. */
    int pack(int number) {
        return packed[number];
    }

    private static int[] trits(int code) {
        boolean bothTwo = (code >> 2 & 7) == 7;
        boolean lastTwo = (code >> 5 & 3) == 3;
        int fourth = bothTwo ? 2 : lastTwo ? code >> 7 : code >> 5 & 3;
        int fifth = bothTwo || lastTwo ? 2 : code >> 7;
        int rest = bothTwo ? (code >> 5) << 2 | (code & 3) : code & 31;
        if ((rest & 3) == 3) {
            return new int[] {Math.min(2, rest >> 2 & 3), rest >> 4, 2, fourth, fifth};
        }
        if ((rest >> 2 & 3) == 3) {
            return new int[] {rest & 3, 2, 2, fourth, fifth};
        }
        return new int[] {rest & 3, rest >> 2 & 3, rest >> 4, fourth, fifth};
    }

    private static int[] quints(int code) {
        boolean lastFour = (code >> 1 & 3) == 3;
        if (lastFour && code >> 5 == 0) {
            return new int[] {4, 4, (code & 1) == 1 ? 4 : code >> 3 & 3};
        }
        int third = lastFour ? 4 : code >> 5;
        int rest = lastFour ? (code & 0b11001) | (~code >> 5 & 3) << 1 : code & 31;
        return (rest & 7) == 5 ? new int[] {rest >> 3, 4, third} : new int[] {rest & 7, rest >> 3, third};
    }
}
