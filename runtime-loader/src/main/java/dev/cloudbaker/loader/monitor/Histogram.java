package dev.cloudbaker.loader.monitor;

/** Counts microseconds in buckets that are exact up to 2,048 and at most 0.1% wide beyond. */
final class Histogram {
    private static final int PRECISION_BITS = 10;

    private final int[] counts = new int[bucketOf(Integer.MAX_VALUE) + 1];
    private int total;

    void add(long micros) {
        counts[bucketOf(micros < 0 ? 0 : micros > Integer.MAX_VALUE ? Integer.MAX_VALUE : (int) micros)]++;
        total++;
    }

    /** The top of the bucket that holds the value of this nearest rank. */
    long percentile(int percent) {
        long remaining = (total * (long) percent + 99) / 100;
        int bucket = 0;
        while (remaining > counts[bucket]) {
            remaining -= counts[bucket++];
        }
        int shift = Math.max(0, (bucket >> PRECISION_BITS) - 1);
        return ((bucket - (shift << PRECISION_BITS) + 1L) << shift) - 1;
    }

    private static int bucketOf(int micros) {
        int shift = 0;
        while (micros >> shift >= 2 << PRECISION_BITS) {
            shift++;
        }
        return (shift << PRECISION_BITS) + (micros >> shift);
    }
}
