package dev.cloudbaker.pack.block;

/** The 128 bits of a block, read or written in order from the least significant. One object serves many blocks. */
public final class Bits {
    private long low;
    private long high;
    private int position;

    /** Starts again at bit 0 of this content. */
    public void reset(long newLow, long newHigh) {
        low = newLow;
        high = newHigh;
        position = 0;
    }

    public long low() {
        return low;
    }

    public long high() {
        return high;
    }

    public void seek(int bit) {
        position = bit;
    }

    /** The next 0 to 31 bits. */
    public int read(int count) {
        long rest = position < 64 ? low >>> position | high << 1 << (63 - position) : high >>> (position - 64);
        position += count;
        return (int) rest & ((1 << count) - 1);
    }

    /** Appends a value that fits in {@code count} bits, over bits that are still zero. */
    public void write(long value, int count) {
        if (position < 64) {
            low |= value << position;
            high |= value >>> 1 >>> (63 - position);
        } else {
            high |= value << (position - 64);
        }
        position += count;
    }

    /** Turns the block end for end and starts again at bit 0: ASTC stores its weights from the top down. */
    public void reverse() {
        reset(Long.reverse(high), Long.reverse(low));
    }
}
