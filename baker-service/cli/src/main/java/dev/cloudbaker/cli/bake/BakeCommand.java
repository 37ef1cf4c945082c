package dev.cloudbaker.cli.bake;

import dev.cloudbaker.cli.terminal.BadInput;
import dev.cloudbaker.cli.terminal.ProgressBar;
import dev.cloudbaker.cli.terminal.SafeText;
import dev.cloudbaker.contract.job.BakeExit;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.Baker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code baker bake}: the server's bake, locally. */
@Command(
        name = "bake",
        description = "Bake a model, a song, a ZIP or a folder into packs and a report.",
        footer = "%nExits 0 within budget, 1 over budget, 2 if the upload is refused, 3 on a fault of our own.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class BakeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "INPUT", description = "A model file, a ZIP or a folder.")
    Path input;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where the packs and the report go.")
    Path out;

    @Option(
            names = "--type",
            paramLabel = "T",
            description = "environment, avatar, skin, cosmetic or song. Overrides mod.json.")
    @Nullable
    ModType type;

    @Option(names = "--name", paramLabel = "NAME", description = "The mod's name. Overrides mod.json.")
    @Nullable
    String name;

    @Option(names = "--platform", paramLabel = "P", split = ",", description = "mobile or pc. Both unless given.")
    List<Platform> platforms = new ArrayList<>();

    @Option(
            names = "--fit",
            negatable = true,
            description = "Reduce triangles and textures until they fit. Overrides mod.json.")
    @Nullable
    Boolean fit;

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description =
                    "Budgets and limits to use in place of the built-in ones, or godot-4.6 for packs that Godot 4.6 plays on a Quest.")
    @Nullable
    Path profile;

    @Option(names = "--no-cache", description = "Use nothing from earlier bakes, and keep nothing.")
    boolean noCache;

    @Option(names = "--watch", description = "Bake again at each save, and refresh the open report, until Ctrl+C.")
    boolean watch;

    @Override
    public Integer call() throws Exception {
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new BadInput(out + " is a file. Give --out a folder");
        }
        if (watch) {
            keepBaking();
        }
        return (bake(null).withinBudget() ? BakeExit.WITHIN_BUDGET : BakeExit.OVER_BUDGET).ordinal();
    }

    private Report bake(Baker.@Nullable Watcher watcher) throws IOException {
        List<Platform> wanted = Arrays.stream(Platform.values())
                .filter(platform -> platforms.isEmpty() || platforms.contains(platform))
                .toList();
        BakeOrder order = new BakeOrder(
                null, 1, name, type, fit, wanted, profile == null ? Profiles.defaults() : Profiles.read(profile), null);
        Report report;
        try (ProgressBar bar = ProgressBar.on(spec.commandLine().getErr())) {
            report = new Baker(
                            noCache ? null : cacheFolder(),
                            step -> bar.show(step.stage().id(), step.fraction()))
                    .bake(input, order, out, watcher);
        }
        BakePrintout.print(report, out, spec.commandLine().getOut());
        return report;
    }

    /** Ends only when it is interrupted. A bake that fails says why, and leaves the last good one. */
    private void keepBaking() throws Exception {
        Path source = input.toAbsolutePath().normalize();
        Path folder = (Files.isRegularFile(source) ? Objects.requireNonNull(source.getParent()) : source).toRealPath();
        Path results = Files.createDirectories(out).toRealPath();
        if (folder.startsWith(results)) {
            throw new BadInput(
                    "--watch would see its own results as changes to " + input + ". Give --out a folder of its own");
        }
        LivePage page = new LivePage(results);
        FileWatch files = new FileWatch(folder, results);
        Stream.of(source, profile)
                .filter(file -> file != null && Files.isRegularFile(file))
                .forEach(files::track);
        CommandLine line = spec.commandLine();
        while (true) {
            boolean failed = false;
            try {
                String stamp = UUID.randomUUID().toString();
                bake(new Baker.Watcher(stamp, files::track));
                page.baked(stamp);
            } catch (IOException | RuntimeException failure) {
                line.getExecutionExceptionHandler().handleExecutionException(failure, line, line.getParseResult());
                page.failed(String.valueOf(failure.getMessage()));
                failed = true;
            }
            line.getOut().printf("%nWatching %s for changes. Ctrl+C ends this.%n%n", SafeText.of(folder.toString()));
            files.awaitChange(failed);
        }
    }

    private static Path cacheFolder() {
        String base = System.getenv("XDG_CACHE_HOME");
        return (base == null || base.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(base))
                .resolve("cloud-baker")
                .resolve("textures");
    }
}
