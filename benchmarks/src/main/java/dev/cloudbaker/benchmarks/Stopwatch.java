package dev.cloudbaker.benchmarks;

import java.util.function.LongSupplier;

/** Times work in this process, in seconds. */
final class Stopwatch {
    private Stopwatch() {}

    /** The shortest of several runs by the clock; the first ones warm the JIT compiler. */
    static double best(int runs, Runnable work) {
        return least(runs, System::nanoTime, work);
    }

    /** The least CPU time of several runs, over all threads, the compiler's and the collector's too. */
    static double leastCpu(int runs, Runnable work) {
        return least(
                runs,
                () -> ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toNanos(),
                work);
    }

    private static double least(int runs, LongSupplier nanoseconds, Runnable work) {
        long least = Long.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            long start = nanoseconds.getAsLong();
            work.run();
            least = Math.min(least, nanoseconds.getAsLong() - start);
        }
        return least / 1e9;
    }
}
