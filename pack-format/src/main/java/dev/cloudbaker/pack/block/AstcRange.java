package dev.cloudbaker.pack.block;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One of the 21 ranges, from 2 to 256 values, in which ASTC stores weights and endpoints. A symbol is some plain bits
 * under a digit of base 1, 3 or 5, and the digits of neighbouring symbols are packed together.
 */
public final class AstcRange {
    private static final int[] SIZES = {2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256
    };
    private static final List<AstcRange> ALL =
            IntStream.range(0, SIZES.length).mapToObj(AstcRange::new).toList();
    private static final int COARSEST_FOR_ENDPOINTS = 4;

    private final int index;
    private final int base;
    private final int plainBits;

    private AstcRange(int index) {
        this.index = index;
        this.plainBits = Integer.numberOfTrailingZeros(SIZES[index]);
        this.base = SIZES[index] >> plainBits;
    }

    /** Every range, the coarsest first. */
    public static List<AstcRange> all() {
        return ALL;
    }

    /** The index of the finest range in which so many endpoint values fit in so many bits, or -1 if none does. */
    public static int finestForEndpoints(int values, int bits) {
        for (int index = SIZES.length - 1; index >= COARSEST_FOR_ENDPOINTS; index--) {
            if (ALL.get(index).bitCount(values) <= bits) {
                return index;
            }
        }
        return -1;
    }

    public int index() {
        return index;
    }

    /** The number of values. */
    public int size() {
        return base << plainBits;
    }

    /** The length of a sequence of symbols. */
    public int bitCount(int symbols) {
        return symbols * plainBits + (base == 3 ? (8 * symbols + 4) / 5 : base == 5 ? (7 * symbols + 2) / 3 : 0);
    }

    /** Reads a sequence of symbols. */
    public void read(Bits bits, int[] symbols, int count) {
        AstcDigits digits = AstcDigits.of(base);
        for (int start = 0; start < count; start += digits.groupSize()) {
            int group = Math.min(digits.groupSize(), count - start);
            int packed = 0;
            for (int i = 0, shift = 0; i < group; shift += digits.bitsAfter(i++)) {
                symbols[start + i] = bits.read(plainBits);
                packed |= bits.read(digits.bitsAfter(i)) << shift;
            }
            for (int i = 0; i < group; i++) {
                symbols[start + i] |= digits.digit(packed, i) << plainBits;
            }
        }
    }

    /** Writes a sequence of symbols. */
    public void write(Bits bits, int[] symbols, int count) {
        AstcDigits digits = AstcDigits.of(base);
        for (int start = 0; start < count; start += digits.groupSize()) {
            int group = Math.min(digits.groupSize(), count - start);
            int number = 0;
            for (int i = group - 1; i >= 0; i--) {
                number = number * base + (symbols[start + i] >> plainBits);
            }
            int packed = digits.pack(number);
            for (int i = 0; i < group; i++) {
                int after = digits.bitsAfter(i);
                int plain = symbols[start + i] & ((1 << plainBits) - 1);
                bits.write(plain | (packed & ((1 << after) - 1)) << plainBits, plainBits + after);
                packed >>= after;
            }
        }
    }

    /** The endpoint value, from 0 to 255, that a symbol stands for. */
    public int endpoint(int symbol) {
        if (base == 1) {
            return replicate(symbol, 8);
        }
        int upper = (symbol & ((1 << plainBits) - 1)) >> 1;
        return switch (size()) {
            case 6 -> unfold(symbol, 204, 0, 9);
            case 10 -> unfold(symbol, 113, 0, 9);
            case 12 -> unfold(symbol, 93, upper * 0b100010110, 9);
            case 20 -> unfold(symbol, 54, upper * 0b100001100, 9);
            case 24 -> unfold(symbol, 44, upper << 7 | upper << 2 | upper, 9);
            case 40 -> unfold(symbol, 26, upper << 7 | upper << 1 | upper >> 1, 9);
            case 48 -> unfold(symbol, 22, upper << 6 | upper, 9);
            case 80 -> unfold(symbol, 13, upper << 6 | upper >> 1, 9);
            case 96 -> unfold(symbol, 11, upper << 5 | upper >> 2, 9);
            case 160 -> unfold(symbol, 6, upper << 5 | upper >> 3, 9);
            case 192 -> unfold(symbol, 5, upper << 4 | upper >> 4, 9);
            default -> throw new IllegalStateException("No endpoint has " + size() + " values");
        };
    }

    /** The weight, from 0 to 64, that a symbol stands for. */
    public int weight(int symbol) {
        if (plainBits == 0) {
            return symbol * 64 / (base - 1);
        }
        int upper = (symbol & ((1 << plainBits) - 1)) >> 1;
        int outOf63 =
                switch (size()) {
                    case 6 -> unfold(symbol, 50, 0, 7);
                    case 10 -> unfold(symbol, 28, 0, 7);
                    case 12 -> unfold(symbol, 23, upper * 0b1000101, 7);
                    case 20 -> unfold(symbol, 13, upper * 0b1000010, 7);
                    case 24 -> unfold(symbol, 11, upper << 5 | upper, 7);
                    default -> replicate(symbol, 6);
                };
        return outOf63 > 32 ? outOf63 + 1 : outOf63;
    }

    /** The lowest bit of a symbol says whether it counts up from the bottom of the range or down from the top. */
    private int unfold(int symbol, int digitStep, int offset, int width) {
        int mirror = (symbol & 1) * ((1 << width) - 1);
        return (mirror & 1 << (width - 2)) | (((symbol >> plainBits) * digitStep + offset) ^ mirror) >> 2;
    }

    private int replicate(int symbol, int width) {
        int value = symbol << (width - plainBits);
        for (int filled = plainBits; filled < width; filled *= 2) {
            value |= value >> filled;
        }
        return value;
    }
}
