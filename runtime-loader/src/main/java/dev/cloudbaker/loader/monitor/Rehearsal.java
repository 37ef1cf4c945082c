package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.FirstUse;
import java.util.List;

/** Takes a throw-away monitor down every path, so that a real play's first strike has no class left to load. */
final class Rehearsal {
    private Rehearsal() {}

    static void run(MonitorSettings real) {
        long[] now = {0};
        FrameMonitor monitor = new FrameMonitor(new MonitorSettings(
                real.displayHz(), MonitorSettings.Detail.SCOPES, () -> now[0], real.probe(), line -> {}));
        Scope scope = monitor.scope("rehearsal");
        monitor.begin(List.of());
        for (long nanos : new long[] {1, Recorder.SUMMARY_SECONDS * 1_000_000_000L}) {
            for (long gpuNanos : new long[] {0, nanos}) {
                monitor.beginFrame(0);
                scope.enter();
                monitor.firstUse(FirstUse.Kind.COMPILE, "rehearsal");
                monitor.beginGpuWait();
                monitor.endGpuWait();
                monitor.gpuTime(gpuNanos);
                now[0] += nanos;
                scope.close();
                monitor.endFrame();
            }
        }
        monitor.finishPlay();
    }
}
