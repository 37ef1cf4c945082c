package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.FirstUse;

/** The totals of a run of frames, in fixed memory. */
final class Tally {
    private final Cause[] causes = Cause.values();
    private final Histogram workMicros = new Histogram();
    private final long deadlineNanos;

    final int[] strikesByCause = new int[causes.length];
    final int[] firstUsesByKind = new int[FirstUse.Kind.values().length];
    final long[] selfNanos = new long[ScopeStack.MOST_SCOPES];
    final long[] worstSelfNanos = new long[ScopeStack.MOST_SCOPES];
    int frames;
    int missed;
    int strikes;
    int starved;
    int starvedMissed;
    long worstNanos;
    long allocatedBytes;

    Tally(double displayHz) {
        deadlineNanos = (long) (1e9 / displayHz);
    }

    void add(Frame frame, long[] frameSelfNanos, int scopes) {
        long work = frame.workNanos();
        frames++;
        workMicros.add(work / 1000);
        worstNanos = Math.max(worstNanos, work);
        allocatedBytes += frame.allocatedBytes;
        boolean late = work > deadlineNanos;
        boolean strike = work > Frame.STRIKE_NANOS;
        missed += late ? 1 : 0;
        strikes += strike ? 1 : 0;
        if (frame.starved()) {
            starved += late || strike ? 1 : 0;
            starvedMissed += late ? 1 : 0;
        }
        for (Cause cause : causes) {
            if (frame.blames(cause) && (cause == Cause.STARVED || !frame.starved())) {
                strikesByCause[cause.ordinal()]++;
            }
        }
        for (int scope = 0; scope < scopes; scope++) {
            selfNanos[scope] += frameSelfNanos[scope];
            worstSelfNanos[scope] = Math.max(worstSelfNanos[scope], frameSelfNanos[scope]);
        }
    }

    /** Within 0.1% of the true value. */
    long percentileNanos(int percent) {
        return Math.min(worstNanos, workMicros.percentile(percent) * 1000);
    }
}
