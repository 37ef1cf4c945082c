package dev.cloudbaker.loader.monitor;

import java.util.Locale;

/** The spread of the work in a frame, in milliseconds. */
public record FrameTimes(double p50, double p95, double p99, double worst) {
    static FrameTimes of(Tally tally) {
        return new FrameTimes(
                millis(tally.percentileNanos(50)),
                millis(tally.percentileNanos(95)),
                millis(tally.percentileNanos(99)),
                millis(tally.worstNanos));
    }

    /** To the microsecond. */
    static double millis(long nanos) {
        return Math.round(nanos / 1000.0) / 1000.0;
    }

    /** All four, for a person. */
    public String describe() {
        return String.format(Locale.ROOT, "p50 %.2f, p95 %.2f, p99 %.2f, worst %.2f ms", p50, p95, p99, worst);
    }
}
