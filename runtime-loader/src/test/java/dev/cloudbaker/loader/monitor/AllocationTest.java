package dev.cloudbaker.loader.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.loader.monitor.jvm.JvmProbe;
import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.FirstUse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class AllocationTest {
    /** A game in a JVM of its own, so that no earlier test has loaded a class for it. */
    static final class Game {
        private static long now;

        public static void main(String[] args) {
            JvmProbe probe = new JvmProbe();
            FrameMonitor monitor = new FrameMonitor(MonitorSettings.of(90, probe)
                    .withDetail(MonitorSettings.Detail.TRACE)
                    .withClock(() -> now)
                    .withLog(line -> {}));
            Scope scope = monitor.scope(args[0]);
            monitor.startPlay(List.of());
            FirstUse.Kind kind = FirstUse.Kind.UPLOAD;
            long before = probe.threadAllocatedBytes();
            for (int frame = 0; frame < 60_000; frame++) {
                monitor.beginFrame(frame);
                scope.enter();
                now += frame % 3 * 10_000_000L;
                monitor.firstUse(kind, args[0]);
                scope.close();
                monitor.beginGpuWait();
                now += frame % 7 * 5_000_000L;
                monitor.endGpuWait();
                monitor.endFrame();
            }
            long allocated = probe.threadAllocatedBytes() - before;
            System.out.println(allocated);
            System.out.println(monitor.finishPlay().strikeCount());
        }

        private Game() {}
    }

    @Test
    void theFrameThreadAllocatesNothingFromItsFirstFrameOnStrikesIncluded() throws IOException {
        Process game = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        // Compiles in step with the program, so that a busy machine changes nothing.
                        "-Xbatch",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Game.class.getName(),
                        "draw")
                .start();
        List<String> lines = new String(game.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        assertThat(lines.get(0)).as("bytes allocated").isEqualTo("0");
        assertThat(Integer.parseInt(lines.get(1))).as("strikes").isGreaterThan(40_000);
    }

    @Test
    void theRealProbeSeesAnAllocationAndAThreadThatIsOffTheCpu() throws InterruptedException {
        FrameMonitor monitor =
                new FrameMonitor(MonitorSettings.of(60, new JvmProbe()).withLog(line -> {}));
        monitor.startPlay(List.of());
        monitor.beginFrame(0);
        byte[] garbage = new byte[100_000];
        Thread.sleep(300);
        monitor.endFrame();
        RunSummary run = monitor.finishPlay();
        assertThat(run.allocatedBytes()).isGreaterThanOrEqualTo(garbage.length);
        assertThat(run.strikes().get(0).causes()).containsExactly(Cause.STARVED);
    }

    @Test
    void theRealProbeSeesCollections() {
        JvmProbe probe = new JvmProbe();
        long before = probe.collectionNanos();
        for (int i = 0; i < 50 && probe.collectionNanos() == before; i++) {
            System.gc();
        }
        assertThat(probe.collectionNanos()).isGreaterThan(before);
    }
}
