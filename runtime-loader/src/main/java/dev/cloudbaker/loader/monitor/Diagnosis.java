package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.Cause;

/** Finds why a frame was long, by setting it against the play's usual frames. */
final class Diagnosis {
    /** Roughly how many of the latest good frames make a usual one. */
    private static final int MEMORY = 64;

    private final long[] usualNanos = new long[ScopeStack.MOST_SCOPES];
    private int learnt;

    void learn(long[] selfNanos, int scopes) {
        learnt = Math.min(learnt + 1, MEMORY);
        for (int scope = 0; scope < scopes; scope++) {
            usualNanos[scope] += (selfNanos[scope] - usualNanos[scope]) / learnt;
        }
    }

    void explain(Frame frame, long[] selfNanos, int scopes) {
        long gpuGrowth = 0;
        long allGrowth = 0;
        for (int scope = 0; scope < scopes; scope++) {
            long growth = selfNanos[scope] - usualNanos[scope];
            if (scope == ScopeStack.GPU_WAIT) {
                gpuGrowth = growth;
            } else if (growth >= Frame.NOTICEABLE_NANOS) {
                frame.addGrowth(scope, growth);
            }
            allGrowth += Math.max(0, growth);
        }
        if (frame.firstUses > 0) {
            frame.blame(Cause.FIRST_USE);
        }
        if (frame.starved()) {
            frame.blame(Cause.STARVED);
            return;
        }
        long share = Math.max(Frame.NOTICEABLE_NANOS, allGrowth / 4);
        if (frame.collectionNanos >= share) {
            frame.blame(Cause.GARBAGE_COLLECTION);
        }
        if (frame.gpuNanos > Frame.STRIKE_NANOS || gpuGrowth >= share || 2 * frame.gpuWaitNanos > frame.elapsedNanos) {
            frame.blame(Cause.GPU);
        }
        // A collection lengthens whichever scope it interrupts, through no fault of that scope.
        long ownGrowth = allGrowth - Math.max(0, gpuGrowth) - frame.collectionNanos;
        if (frame.causes == 0 || (frame.elapsedNanos > Frame.STRIKE_NANOS && ownGrowth >= share)) {
            frame.blame(Cause.SCOPES);
        }
    }
}
