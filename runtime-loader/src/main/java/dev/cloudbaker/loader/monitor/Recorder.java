package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.FirstUse;
import java.util.function.LongSupplier;

/**
 * The frame thread's half of one play. It keeps to classes that hold no string literal, because HotSpot allocates a
 * class's literals on whichever thread first makes one of its methods hot.
 */
final class Recorder {
    static final int SUMMARY_SECONDS = 30;
    private static final int STRIKES_IN_FLIGHT = 1024;

    final Handover<Frame> strikes = new Handover<>(STRIKES_IN_FLIGHT, Frame::new);
    final Handover<Tally> periods;
    final Tally total;
    final long startedAt;
    double playedSeconds;

    private final LongSupplier clock;
    private final RuntimeProbe probe;
    private final ScopeStack stack;
    private final Diagnosis diagnosis = new Diagnosis();
    private long periodStartedAt;
    private double lastSongSeconds = Double.NaN;
    private long cpuAtStart;
    private long collectionAtStart;
    private long allocatedAtStart;

    Recorder(MonitorSettings settings, ScopeStack stack) {
        this.stack = stack;
        clock = settings.clock();
        probe = settings.probe();
        total = new Tally(settings.displayHz());
        periods = new Handover<>(2, () -> new Tally(settings.displayHz()));
        startedAt = clock.getAsLong();
        periodStartedAt = startedAt;
    }

    void beginFrame(double songSeconds) {
        allocatedAtStart = probe.threadAllocatedBytes();
        collectionAtStart = probe.collectionNanos();
        cpuAtStart = probe.threadCpuNanos();
        strikes.current().songSeconds = songSeconds;
        strikes.current().gpuNanos = 0;
        if (songSeconds > lastSongSeconds) {
            playedSeconds += songSeconds - lastSongSeconds;
        }
        lastSongSeconds = songSeconds;
        stack.beginFrame(clock.getAsLong());
    }

    void gpuTime(long nanos) {
        strikes.current().gpuNanos = nanos;
    }

    void firstUse(FirstUse.Kind kind, String name) {
        total.firstUsesByKind[kind.ordinal()]++;
        strikes.current().addFirstUse(kind, name);
    }

    void endFrame(int scopes) {
        long now = clock.getAsLong();
        Frame frame = strikes.current();
        frame.endedAt = now;
        frame.elapsedNanos = stack.endFrame(now);
        frame.gpuWaitNanos = stack.selfNanos[ScopeStack.GPU_WAIT];
        frame.cpuNanos = cpuAtStart == RuntimeProbe.UNKNOWN ? cpuAtStart : probe.threadCpuNanos() - cpuAtStart;
        frame.collectionNanos = probe.collectionNanos() - collectionAtStart;
        frame.allocatedBytes = probe.threadAllocatedBytes() - allocatedAtStart;

        boolean strike = frame.workNanos() > Frame.STRIKE_NANOS;
        if (strike) {
            diagnosis.explain(frame, stack.selfNanos, scopes);
        } else {
            diagnosis.learn(stack.selfNanos, scopes);
        }
        total.add(frame, stack.selfNanos, scopes);
        periods.current().add(frame, stack.selfNanos, scopes);
        if (strike) {
            strikes.publish();
        }
        strikes.current().clear();
        if (now - periodStartedAt >= SUMMARY_SECONDS * 1_000_000_000L) {
            periodStartedAt = now;
            periods.publish();
        }
    }
}
