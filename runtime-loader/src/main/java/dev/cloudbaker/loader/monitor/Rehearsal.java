package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.FirstUse;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Takes a throw-away monitor down every path until its code is hot. The JVM allocates when it loads a class and when it
 * first optimises one, and both are then over before a real play begins.
 */
final class Rehearsal {
    private static final int FRAMES = 50_000;
    private static final Set<Class<?>> REHEARSED_PROBES = ConcurrentHashMap.newKeySet();

    private Rehearsal() {}

    static void runOnce(RuntimeProbe probe) {
        if (!REHEARSED_PROBES.add(probe.getClass())) {
            return;
        }
        long[] now = {0};
        FrameMonitor monitor = new FrameMonitor(
                new MonitorSettings(60, MonitorSettings.Detail.SCOPES, () -> now[0], probe, line -> {}));
        Scope scope = monitor.scope("rehearsal");
        monitor.begin(List.of());
        for (int frame = 0; frame < FRAMES; frame++) {
            long nanos = frame % 100 < 2 ? 2 * Frame.STRIKE_NANOS : Frame.NOTICEABLE_NANOS;
            monitor.beginFrame(frame);
            scope.enter();
            monitor.firstUse(FirstUse.Kind.COMPILE, "rehearsal");
            monitor.beginGpuWait();
            monitor.endGpuWait();
            monitor.gpuTime(frame % 2 * nanos);
            now[0] += nanos;
            scope.close();
            monitor.endFrame();
        }
        monitor.finishPlay();
    }
}
