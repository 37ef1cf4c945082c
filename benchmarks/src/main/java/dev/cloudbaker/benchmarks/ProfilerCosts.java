package dev.cloudbaker.benchmarks;

import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.monitor.MonitorSettings;
import dev.cloudbaker.loader.monitor.Scope;
import dev.cloudbaker.loader.monitor.jvm.JvmProbe;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The JMH benchmarks behind {@link ProfilerRow}. Each runs inside a frame of a play. */
@State(org.openjdk.jmh.annotations.Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and calls the setup.
public class ProfilerCosts {
    @Param
    public MonitorSettings.Detail detail;

    private FrameMonitor monitor;
    private Scope scope;

    @Setup
    public void enterFrame() {
        monitor = new FrameMonitor(
                MonitorSettings.of(90, new JvmProbe()).withDetail(detail).withLog(line -> {}));
        scope = monitor.scope("measured");
        monitor.startPlay(List.of());
        monitor.beginFrame(0);
    }

    @Benchmark
    public void scope() {
        scope.enter();
        scope.close();
    }

    @Benchmark
    public long clock() {
        return System.nanoTime();
    }

    @Benchmark
    public void frame() {
        monitor.endFrame();
        monitor.beginFrame(0);
    }
}
