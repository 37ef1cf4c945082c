package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import dev.cloudbaker.pipeline.read.intake.DiskFiles;
import dev.cloudbaker.pipeline.read.intake.Upload;
import dev.cloudbaker.pipeline.read.song.SongImporter;
import dev.cloudbaker.pipeline.report.html.ReportPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Bakes uploads. */
public final class Baker {
    /** The baker's version, which packs and reports carry. */
    public static final String VERSION = "0.2.0";

    /**
     * One round of watching.
     *
     * @param stamp the report's page carries it, and loads {@link ReportPage#LIVE_SCRIPT} to hear of a later one
     * @param onRead told of each of the input's files just before it is read, from any thread
     */
    public record Watcher(String stamp, Consumer<Path> onRead) {}

    private final BakeCache cache;
    private final Consumer<BakeProgress> progress;

    /**
     * Makes a baker.
     *
     * @param cache a folder of earlier bakes' work to reuse and add to, or null for none
     * @param progress told of each step, from any thread
     */
    public Baker(@Nullable Path cache, Consumer<BakeProgress> progress) {
        this.cache = BakeCache.in(cache);
        this.progress = progress;
    }

    /**
     * Bakes a model file, a ZIP or a folder into {@code output}: a pack for each platform, {@code report.json}, {@code
     * report.html}, {@code thumbnail.webp} and {@code pictures/}. A bake that fails leaves that folder as it was.
     *
     * @throws Refusal if the upload cannot be baked
     * @throws IOException if one of those names is taken by a file that no bake wrote
     */
    public Report bake(Path input, BakeOrder order, Path output) throws IOException {
        return bake(input, order, output, null);
    }

    /** The same, for whoever watches the input. */
    public Report bake(Path input, BakeOrder order, Path output, @Nullable Watcher watcher) throws IOException {
        progress.accept(new BakeProgress(BakeStage.INTAKE, 0));
        OutputFolder earlier = new OutputFolder(output);
        earlier.requireFree(OutputFolder.usualNames(order.platforms()));
        Notes notes = new Notes();
        try (BakeFolder folder = BakeFolder.open();
                Upload upload = Upload.open(
                        input,
                        new DiskFiles(
                                folder.folder("upload"),
                                earlier.resultsApartFrom(input),
                                watcher == null ? file -> {} : watcher.onRead()),
                        order.profile().limits(),
                        notes)) {
            Job job = new Job(upload, order, notes, folder, cache, progress);
            boolean song = job.statedType() == ModType.SONG || SongImporter.recognises(upload);
            Report report = (song ? SongBake.run(job) : bakeModel(job)).afterNotes(job.overruled());
            ReportPage.write(report, folder.results(), watcher == null ? null : watcher.stamp());
            Json.MAPPER
                    .writerWithDefaultPrettyPrinter()
                    .writeValue(folder.results().resolve(JobFolder.REPORT).toFile(), report);
            folder.deliver(output);
            progress.accept(new BakeProgress(BakeStage.PACKING, 1));
            return report;
        } finally {
            cache.trim();
        }
    }

    private static Report bakeModel(Job job) throws IOException {
        CachedResult earlier = new CachedResult(job);
        Optional<Report> restored = earlier.restore();
        if (restored.isPresent()) {
            return restored.get();
        }
        Report report = new ModelBake(job).run();
        earlier.store(report);
        return report;
    }
}
