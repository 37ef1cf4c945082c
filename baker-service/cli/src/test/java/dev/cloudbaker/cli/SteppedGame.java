package dev.cloudbaker.cli;

import dev.cloudbaker.loader.download.ModLibrary;
import dev.cloudbaker.loader.jukebox.Gameplay;
import dev.cloudbaker.loader.jukebox.Jukebox;
import dev.cloudbaker.loader.jukebox.Selection;
import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.monitor.MonitorSettings;
import dev.cloudbaker.loader.monitor.RunSummary;
import dev.cloudbaker.loader.monitor.RuntimeProbe;
import dev.cloudbaker.loader.render.Renderer;
import dev.cloudbaker.loader.reporting.PlayReporter;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;

/** A game on the real jukebox that draws nothing, and whose clock makes one frame in each second as a test says. */
final class SteppedGame implements RuntimeProbe {
    static final int SECONDS = 10;

    enum Hitch {
        NONE,
        BUSY,
        STARVED
    }

    private long now;
    private long cpu;

    @Override
    public long threadCpuNanos() {
        return cpu;
    }

    RunSummary play(ModLibrary library, List<String> mods, PlayReporter reporter, Hitch hitch) throws IOException {
        FrameMonitor monitor = new FrameMonitor(
                MonitorSettings.of(60, this).withClock(() -> now).withLog(line -> {}));
        try (Jukebox jukebox = new Jukebox(
                blindRenderer(), monitor, Jukebox.Settings.defaults().withReporter(reporter))) {
            jukebox.select(Selection.from(library, mods));
            while (!jukebox.load()) {
                Thread.onSpinWait();
            }
            Gameplay game = jukebox.play();
            for (int frame = 0; frame < SECONDS * 60; frame++) {
                game.beginFrame(frame / 60.0);
                game.draw();
                boolean slow = hitch != Hitch.NONE && frame % 60 == 30;
                now += slow ? 40_000_000 : 5_000_000;
                cpu += slow && hitch == Hitch.BUSY ? 40_000_000 : 5_000_000;
                game.endFrame();
            }
            return jukebox.endSong();
        }
    }

    /** Says yes to every question, and does nothing. */
    private static Renderer blindRenderer() {
        return (Renderer) Proxy.newProxyInstance(
                Renderer.class.getClassLoader(), new Class<?>[] {Renderer.class}, (proxy, method, args) -> true);
    }
}
