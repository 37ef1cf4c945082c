package dev.cloudbaker.pack.block;

/** ASTC's low-dynamic-range endpoint formats: how 2 to 8 stored values become two colours. */
public final class AstcEndpoints {
    public static final int GREY = 0;
    public static final int GREY_OFFSET = 1;
    public static final int GREY_ALPHA = 4;
    public static final int GREY_ALPHA_OFFSET = 5;
    public static final int RGB_SCALE = 6;
    public static final int RGB = 8;
    public static final int RGB_OFFSET = 9;
    public static final int RGB_SCALE_ALPHA = 10;
    public static final int RGBA = 12;
    public static final int RGBA_OFFSET = 13;

    private AstcEndpoints() {}

    /** The number of values that a format stores. */
    public static int valueCount(int format) {
        return 2 * (format / 4 + 1);
    }

    /**
     * Decodes the values at {@code from} into two RGBA colours at {@code to}.
     *
     * @return false if the format is one for high dynamic range
     */
    public static boolean decode(int format, int[] values, int from, int[] colours, int to) {
        colours[to + 3] = 255;
        colours[to + 7] = 255;
        switch (format) {
            case GREY, GREY_ALPHA -> {
                grey(values[from], values[from + 1], colours, to);
            }
            case GREY_OFFSET -> {
                int low = values[from] >> 2 | (values[from + 1] & 0xC0);
                grey(low, low + (values[from + 1] & 0x3F), colours, to);
            }
            case GREY_ALPHA_OFFSET -> {
                grey(base(values, from), base(values, from) + offset(values, from), colours, to);
                colours[to + 3] = base(values, from + 2);
                colours[to + 7] = colours[to + 3] + offset(values, from + 2);
            }
            case RGB_SCALE, RGB_SCALE_ALPHA -> {
                for (int channel = 0; channel < 3; channel++) {
                    colours[to + channel] = (values[from + channel] * values[from + 3]) >> 8;
                    colours[to + 4 + channel] = values[from + channel];
                }
            }
            case RGB, RGB_OFFSET, RGBA, RGBA_OFFSET -> pairs(format, values, from, colours, to);
            default -> {
                return false;
            }
        }
        if (format == GREY_ALPHA || format == RGB_SCALE_ALPHA) {
            colours[to + 3] = values[from + valueCount(format) - 2];
            colours[to + 7] = values[from + valueCount(format) - 1];
        }
        for (int at = to; at < to + 8; at++) {
            colours[at] = Math.max(0, Math.min(255, colours[at]));
        }
        return true;
    }

    private static void grey(int first, int second, int[] colours, int to) {
        for (int channel = 0; channel < 3; channel++) {
            colours[to + channel] = first;
            colours[to + 4 + channel] = second;
        }
    }

    /** Endpoints that are stored brighter first are swapped, and their red and green move half way to blue. */
    private static void pairs(int format, int[] values, int from, int[] colours, int to) {
        boolean offsets = (format & 1) == 1;
        int rise = 0;
        for (int channel = 0; channel < valueCount(format) / 2; channel++) {
            int pair = from + 2 * channel;
            int first = offsets ? base(values, pair) : values[pair];
            int second = offsets ? first + offset(values, pair) : values[pair + 1];
            colours[to + channel] = first;
            colours[to + 4 + channel] = second;
            rise += channel < 3 ? second - first : 0;
        }
        if (rise >= 0) {
            return;
        }
        for (int channel = 0; channel < 4; channel++) {
            int first = colours[to + channel];
            colours[to + channel] = colours[to + 4 + channel];
            colours[to + 4 + channel] = first;
        }
        for (int end = to; end < to + 8; end += 4) {
            colours[end] = (colours[end] + colours[end + 2]) >> 1;
            colours[end + 1] = (colours[end + 1] + colours[end + 2]) >> 1;
        }
    }

    private static int base(int[] values, int pair) {
        return values[pair] >> 1 | (values[pair + 1] & 0x80);
    }

    /** Bits 1 to 6 of a pair's second value, with their sign. */
    private static int offset(int[] values, int pair) {
        return values[pair + 1] << 25 >> 26;
    }
}
