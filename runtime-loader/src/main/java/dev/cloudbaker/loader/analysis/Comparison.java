package dev.cloudbaker.loader.analysis;

import dev.cloudbaker.loader.monitor.RunSummary;
import dev.cloudbaker.pack.play.ActivePack;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Two runs side by side, and whether a difference in their frame times can be put down to their packs or code. */
public record Comparison(RunFile a, RunFile b) {
    private static final double MOST_CALIBRATION_RATIO = 1.15;
    private static final double MOST_LENGTH_RATIO = 1.05;
    private static final double MOST_STARVED_SHARE = 0.05;
    private static final int FEWEST_FRAMES = 100;

    /** One figure of both runs; null where it was not measured. */
    public record Row(
            String figure, @Nullable Number a, @Nullable Number b) {}

    public List<Row> rows() {
        List<Row> rows = new ArrayList<>(List.of(
                new Row("calibration ms", calibration(a), calibration(b)),
                row("frames", RunSummary::frames),
                row("p50 ms", run -> run.frameMs().p50()),
                row("p95 ms", run -> run.frameMs().p95()),
                row("p99 ms", run -> run.frameMs().p99()),
                row("worst ms", run -> run.frameMs().worst()),
                row("missed frames", RunSummary::missedFrames),
                row("strikes", RunSummary::strikeCount),
                row("starved frames", RunSummary::starvedFrames),
                row("first uses", RunSummary::firstUses),
                row("allocated bytes", RunSummary::allocatedBytes)));
        Set<String> scopes = new LinkedHashSet<>();
        a.summary().scopes().forEach(scope -> scopes.add(scope.name()));
        b.summary().scopes().forEach(scope -> scopes.add(scope.name()));
        scopes.forEach(name -> rows.add(row("mean ms in " + name, run -> meanMs(run, name))));
        return rows;
    }

    /** Why the times cannot be compared; none if they can. Different packs are no obstacle, being what is compared. */
    public List<String> obstacles() {
        List<String> obstacles = new ArrayList<>();
        addOwnObstacles("A", a, obstacles);
        addOwnObstacles("B", b, obstacles);
        if (a.calibrationMs() > 0
                && b.calibrationMs() > 0
                && differ(a.calibrationMs(), b.calibrationMs(), MOST_CALIBRATION_RATIO)) {
            obstacles.add(String.format(
                    Locale.ROOT,
                    "the calibration took %.2f ms in A and %.2f ms in B: the machine, or its load, differed",
                    a.calibrationMs(),
                    b.calibrationMs()));
        }
        if (differ(a.summary().seconds(), b.summary().seconds(), MOST_LENGTH_RATIO)) {
            obstacles.add(
                    differs("seconds played", a.summary().seconds(), b.summary().seconds()));
        }
        if (a.summary().displayHz() != b.summary().displayHz()) {
            obstacles.add(
                    differs("display rate", a.summary().displayHz(), b.summary().displayHz()));
        }
        Set<String> settings = new TreeSet<>(a.setup().keySet());
        settings.addAll(b.setup().keySet());
        for (String setting : settings) {
            String inA = a.setup().getOrDefault(setting, "not recorded");
            String inB = b.setup().getOrDefault(setting, "not recorded");
            if (!inA.equals(inB)) {
                obstacles.add(differs(setting, inA, inB));
            }
        }
        return obstacles;
    }

    /** The packs of the first run that the second did not have. */
    public static List<ActivePack> onlyIn(RunFile run, RunFile other) {
        return run.summary().packs().stream()
                .filter(pack -> !other.summary().packs().contains(pack))
                .toList();
    }

    private static void addOwnObstacles(String name, RunFile run, List<String> obstacles) {
        RunSummary summary = run.summary();
        if (run.calibrationMs() <= 0) {
            obstacles.add(name + " has no calibration");
        }
        if (summary.frames() < FEWEST_FRAMES) {
            obstacles.add(name + " has " + summary.frames() + " frames, and percentiles need " + FEWEST_FRAMES);
        }
        if (summary.starvedFrames() > MOST_STARVED_SHARE * summary.frames()) {
            obstacles.add(name + " was starved of CPU in " + summary.starvedFrames() + " of its frames");
        }
    }

    private Row row(String figure, Function<RunSummary, @Nullable Number> value) {
        return new Row(figure, value.apply(a.summary()), value.apply(b.summary()));
    }

    private static @Nullable Double calibration(RunFile run) {
        return run.calibrationMs() > 0 ? run.calibrationMs() : null;
    }

    private static @Nullable Double meanMs(RunSummary run, String scope) {
        return run.scopes().stream()
                .filter(time -> scope.equals(time.name()))
                .map(RunSummary.SelfTime::meanMs)
                .findFirst()
                .orElse(null);
    }

    private static boolean differ(double one, double other, double mostRatio) {
        return Math.max(one, other) > mostRatio * Math.min(one, other);
    }

    private static String differs(String what, Object inA, Object inB) {
        return what + ": " + inA + " in A, " + inB + " in B";
    }
}
