package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.FirstUse;
import dev.cloudbaker.pack.play.Strike;

/** What was measured in one frame. Instances are reused, so that the frame thread never makes one. */
final class Frame {
    static final long STRIKE_NANOS = Strike.THRESHOLD_MS * 1_000_000L;

    /** What a cause must add to a frame to be named. */
    static final long NOTICEABLE_NANOS = 1_000_000;

    double songSeconds;
    long endedAt;
    long elapsedNanos;
    long cpuNanos;
    long gpuNanos;
    long gpuWaitNanos;
    long collectionNanos;
    long allocatedBytes;

    /** One bit for each {@link Cause}, by ordinal. */
    int causes;

    int firstUses;
    final FirstUse.Kind[] firstUseKinds = new FirstUse.Kind[Strike.MOST_FIRST_USES];
    final String[] firstUseNames = new String[Strike.MOST_FIRST_USES];

    int grown;
    final int[] grownScopes = new int[Strike.MOST_SCOPES];
    final long[] grownNanos = new long[Strike.MOST_SCOPES];

    long workNanos() {
        return Math.max(elapsedNanos, gpuNanos);
    }

    /** Whether, for over half the frame, the thread was not running, waiting for the GPU or held by a collection. */
    boolean starved() {
        return cpuNanos != RuntimeProbe.UNKNOWN
                && gpuNanos <= STRIKE_NANOS
                && gpuNanos <= elapsedNanos
                && 2 * (cpuNanos + gpuWaitNanos + collectionNanos) < elapsedNanos;
    }

    void blame(Cause cause) {
        causes |= 1 << cause.ordinal();
    }

    boolean blames(Cause cause) {
        return (causes & 1 << cause.ordinal()) != 0;
    }

    void addFirstUse(FirstUse.Kind kind, String name) {
        if (firstUses < firstUseKinds.length) {
            firstUseKinds[firstUses] = kind;
            firstUseNames[firstUses++] = name;
        }
    }

    /** Keeps the few scopes that grew most, greatest first. */
    void addGrowth(int scope, long nanos) {
        int place = grown;
        for (; place > 0 && grownNanos[place - 1] < nanos; place--) {
            if (place < grownNanos.length) {
                grownScopes[place] = grownScopes[place - 1];
                grownNanos[place] = grownNanos[place - 1];
            }
        }
        if (place < grownNanos.length) {
            grownScopes[place] = scope;
            grownNanos[place] = nanos;
            grown = Math.min(grown + 1, grownNanos.length);
        }
    }

    void clear() {
        causes = 0;
        firstUses = 0;
        grown = 0;
    }
}
