package dev.cloudbaker.benchmarks;

import dev.cloudbaker.loader.jukebox.Gameplay;
import dev.cloudbaker.loader.jukebox.Jukebox;
import dev.cloudbaker.loader.jukebox.Selection;
import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.monitor.MonitorSettings;
import dev.cloudbaker.loader.monitor.RuntimeProbe;
import dev.cloudbaker.loader.monitor.jvm.JvmProbe;
import dev.cloudbaker.loader.player.AutoPlay;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The frame thread's CPU time in the first play of a dense chart at 90 Hz, with the monitor on: all but the renderer's
 * own calls. It is the mean, and then the frame at the 99th percentile.
 */
final class FrameRow implements Row {
    private static final int HZ = 90;

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        bench.bake(denseMap(bench), bench.scratch("song"), "--platform", "mobile")
                .run();
        bench.bake(
                        bench.corpus("models/env-city"),
                        bench.scratch("city"),
                        "--platform",
                        "mobile",
                        "--type",
                        "environment")
                .run();

        RuntimeProbe probe = new JvmProbe();
        FrameMonitor monitor = new FrameMonitor(MonitorSettings.of(HZ, probe).withLog(line -> {}));
        try (Jukebox jukebox = new Jukebox(new IdleRenderer(), monitor, Jukebox.Settings.defaults())) {
            jukebox.select(
                    Selection.unsigned(List.of(bench.scratch("city/mobile.pck"), bench.scratch("song/mobile.pck")))
                            .withDifficulty("Expert"));
            while (!jukebox.load()) {
                Thread.sleep(1);
            }
            ChartSummary chart =
                    Objects.requireNonNull(jukebox.programme().orElseThrow().chart());
            double[] micros = play(jukebox.play(), Objects.requireNonNull(chart.lastNoteSeconds()), probe);
            Arrays.sort(micros);
            bench.report(
                    "Loader's CPU in a frame, mean, against a frame at 90 Hz",
                    Arrays.stream(micros).average().orElseThrow(),
                    1e6 / HZ,
                    "µs",
                    Goal.ratioAtMost(0.005));
            bench.report(
                    "The same at the 99th percentile", micros[micros.length * 99 / 100], 1e6 / HZ, "µs", Goal.NONE);
        }
    }

    /** The folder of {@code real-or-lie}, with music. */
    static Path denseMap(Bench bench) throws IOException {
        Path map = Files.createDirectories(bench.scratch("real-or-lie"));
        for (Path file : Bench.files(bench.corpus("charts/real-or-lie"), ".*\\.dat")) {
            Files.copy(file, map.resolve(file.getFileName()));
        }
        String audio = Json.MAPPER
                .readTree(map.resolve("Info.dat").toFile())
                .path("_songFilename")
                .asText();
        Files.copy(bench.corpus("audio/lets-go-fishin.ogg"), map.resolve(audio));
        return map;
    }

    private static double[] play(Gameplay game, double seconds, RuntimeProbe probe) {
        AutoPlay player = new AutoPlay();
        double[] micros = new double[(int) (seconds * HZ)];
        for (int frame = 0; frame < micros.length; frame++) {
            double now = frame / (double) HZ;
            long start = probe.threadCpuNanos();
            game.beginFrame(now);
            player.play(game, now);
            game.draw();
            game.endFrame();
            micros[frame] = (probe.threadCpuNanos() - start) / 1e3;
        }
        return micros;
    }
}
