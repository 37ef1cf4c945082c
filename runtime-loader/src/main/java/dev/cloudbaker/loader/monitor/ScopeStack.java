package dev.cloudbaker.loader.monitor;

import java.util.function.LongSupplier;

/** The scopes that are open in this frame, and the time that each has had to itself. */
final class ScopeStack {
    static final int MOST_SCOPES = 128;

    /** The frame itself. Its self time is whatever no other scope covers. */
    static final int FRAME = 0;

    static final int GPU_WAIT = 1;

    private static final int DEEPEST = 64;
    private static final long[] NO_TIME = new long[MOST_SCOPES];

    /** Whether the game's scopes record: only inside a frame, and only if the settings ask for them. */
    boolean on;

    final long[] selfNanos = new long[MOST_SCOPES];

    private final LongSupplier clock;
    private final TraceBuffer trace;
    private final int[] open = new int[DEEPEST];
    private final long[] openedAt = new long[DEEPEST];
    private int depth;
    private int beyondDeepest;
    private long lastSwitch;

    ScopeStack(LongSupplier clock, TraceBuffer trace) {
        this.clock = clock;
        this.trace = trace;
    }

    void beginFrame(long now) {
        System.arraycopy(NO_TIME, 0, selfNanos, 0, MOST_SCOPES);
        open[0] = FRAME;
        openedAt[0] = now;
        depth = 1;
        beyondDeepest = 0;
        lastSwitch = now;
    }

    void push(int scope) {
        if (depth == DEEPEST) {
            beyondDeepest++;
            return;
        }
        long now = clock.getAsLong();
        charge(now);
        open[depth] = scope;
        openedAt[depth++] = now;
    }

    /** Closes a scope, and any left open inside it. One that was entered before the frame began is ignored. */
    void pop(int scope) {
        if (beyondDeepest > 0) {
            beyondDeepest--;
            return;
        }
        for (int level = depth - 1; level > 0; level--) {
            if (open[level] == scope) {
                closeDownTo(level, clock.getAsLong());
                return;
            }
        }
    }

    /** Closes everything, and returns how long the frame took. */
    long endFrame(long now) {
        closeDownTo(0, now);
        return now - openedAt[0];
    }

    private void closeDownTo(int level, long now) {
        charge(now);
        while (depth > level) {
            depth--;
            trace.add(open[depth], openedAt[depth], now);
        }
    }

    private void charge(long now) {
        selfNanos[open[depth - 1]] += now - lastSwitch;
        lastSwitch = now;
    }
}
