package dev.cloudbaker.loader.monitor.jvm;

import com.sun.management.ThreadMXBean;
import dev.cloudbaker.loader.monitor.RuntimeProbe;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** The totals of a desktop JVM, from its management beans. */
public final class JvmProbe implements RuntimeProbe {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final GarbageCollectorMXBean[] pauses = ManagementFactory.getGarbageCollectorMXBeans().stream()
            // ZGC and Shenandoah also list their concurrent cycles, which stop no thread.
            .filter(collector -> !collector.getName().endsWith("Cycles"))
            .toArray(GarbageCollectorMXBean[]::new);

    @Override
    public long threadCpuNanos() {
        return threads.getCurrentThreadCpuTime();
    }

    @Override
    public long threadAllocatedBytes() {
        return threads.getCurrentThreadAllocatedBytes();
    }

    @Override
    public long collectionNanos() {
        long millis = 0;
        for (GarbageCollectorMXBean collector : pauses) {
            millis += collector.getCollectionTime();
        }
        return millis * 1_000_000;
    }
}
