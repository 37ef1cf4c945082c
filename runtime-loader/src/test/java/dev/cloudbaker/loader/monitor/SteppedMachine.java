package dev.cloudbaker.loader.monitor;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A clock and a probe that move only when a test says so. */
public final class SteppedMachine implements RuntimeProbe {
    final List<String> log = new CopyOnWriteArrayList<>();
    private long now = -5_000_000_000L;
    private long cpu;
    private long collection;
    private long allocated;

    public MonitorSettings settings(double displayHz) {
        return MonitorSettings.of(displayHz, this).withClock(() -> now).withLog(log::add);
    }

    public void work(double ms) {
        idle(ms);
        cpu += Math.round(ms * 1e6);
    }

    public void idle(double ms) {
        now += Math.round(ms * 1e6);
    }

    public void allocate(long bytes) {
        allocated += bytes;
    }

    void collect(double ms) {
        idle(ms);
        collection += Math.round(ms * 1e6);
    }

    @Override
    public long threadCpuNanos() {
        return cpu;
    }

    @Override
    public long threadAllocatedBytes() {
        return allocated;
    }

    @Override
    public long collectionNanos() {
        return collection;
    }
}
