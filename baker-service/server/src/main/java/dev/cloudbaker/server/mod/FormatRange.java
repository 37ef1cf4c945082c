package dev.cloudbaker.server.mod;

import org.jspecify.annotations.Nullable;

/** The pack formats that a client reads. Null leaves an end open. */
public record FormatRange(
        @Nullable Integer oldest, @Nullable Integer newest) {
    public static final FormatRange ALL = new FormatRange(null, null);

    /** A listing's formats are the bits of a positive int. */
    private static final int BITS = 31;

    boolean includes(StoredPack pack) {
        return (oldest == null || pack.format() >= oldest) && (newest == null || pack.format() <= newest);
    }

    /** SQL for "one of this column's bits is a format in the range". The two databases share no bitwise operator. */
    String meets(String column) {
        return "MOD(" + column + ", " + bit(newest == null ? BITS : newest + 1L) + ") >= "
                + bit(oldest == null ? 0 : oldest);
    }

    private static long bit(long format) {
        return 1L << Math.max(0, Math.min(BITS, format));
    }
}
