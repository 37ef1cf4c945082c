package dev.cloudbaker.cli.play;

import dev.cloudbaker.cli.terminal.ProgressBar;
import dev.cloudbaker.cli.terminal.SafeText;
import dev.cloudbaker.loader.jukebox.Programme;
import dev.cloudbaker.loader.monitor.RunSummary;
import dev.cloudbaker.loader.player.PlayResult;
import dev.cloudbaker.loader.player.Player;
import dev.cloudbaker.loader.stage.SceneFit;
import dev.cloudbaker.loader.stage.View;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pack.profile.Rule;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What {@code baker play} says before, during and after a play. */
final class Commentary implements Player.Listener, AutoCloseable {
    private final PrintWriter out;
    private final PrintWriter err;
    private final Profile profile;
    private final View view;
    private final ProgressBar bar;

    Commentary(PrintWriter out, PrintWriter err, Profile profile, View view) {
        this.out = out;
        this.err = err;
        this.profile = profile;
        this.view = view;
        bar = ProgressBar.on(err);
    }

    @Override
    public void loading(double fraction) {
        bar.show("loading", fraction);
    }

    @Override
    public void starting(Programme programme) {
        bar.close();
        ChartSummary chart = programme.chart();
        say(
                out,
                "Playing %s%s, for %s",
                names(programme.manifests().stream().map(Manifest::mod).toList()),
                chart == null ? "" : " on " + chart.characteristic() + "/" + chart.difficulty(),
                programme.platform().id());
        if (chart != null && !chart.requirements().isEmpty()) {
            say(err, "This chart was mapped for the game extension %s", String.join(", ", chart.requirements()));
        }
        if (view == View.PLAYER) {
            judge(programme.fit(), profile.of(programme.platform()));
        }
    }

    @Override
    public void log(String line) {
        say(err, "%s", line);
    }

    void conclude(PlayResult result, List<String> breaches) {
        RunSummary run = result.summary();
        PlayResult.Counts counts = result.counts();
        say(
                out,
                "  %,d frames on %s: %s",
                run.frames(),
                result.setup().getOrDefault("renderer", ""),
                run.frameMs().describe());
        say(out, "  at most %,d draw calls and %,d triangles in a frame", counts.drawCalls(), counts.triangles());
        say(
                out,
                "  %,d first uses, %s bytes allocated, %,d strikes, %,d missed frames",
                run.firstUses(),
                String.valueOf(run.allocatedBytes()),
                run.strikeCount(),
                run.missedFrames());
        if (counts.hits() + counts.misses() > 0) {
            say(out, "  %,d notes hit, %,d missed", counts.hits(), counts.misses());
        }
        breaches.forEach(breach -> say(err, "Over budget: %s", breach));
    }

    @Override
    public void close() {
        bar.close();
    }

    private void judge(SceneFit fit, PlatformProfile platform) {
        for (SceneFit.Lowered mod : fit.lowered()) {
            if (mod.withoutOutlines()) {
                say(err, "Together these are over the budget, so %s has no outlines", mod.name());
            }
            if (mod.lod() > mod.startingLod()) {
                say(err, "Together these have too many triangles, so %s starts at LOD%d", mod.name(), mod.lod());
            }
        }
        for (Rule rule : fit.broken()) {
            say(
                    err,
                    "The scene breaks %s: %,d against a limit of %,d",
                    rule.id(),
                    fit.costs().getOrDefault(rule, 0L),
                    platform.limit(rule));
        }
        if (!fit.swaps().isEmpty()) {
            say(err, "A game should swap %s for built-ins; this player goes on as it is", names(fit.swaps()));
        }
    }

    private static String names(List<ModIdentity> mods) {
        return mods.stream().map(ModIdentity::name).collect(Collectors.joining(", "));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void say(PrintWriter to, String format, Object... values) {
        to.println(SafeText.of(String.format(Locale.ROOT, format, values)));
    }
}
