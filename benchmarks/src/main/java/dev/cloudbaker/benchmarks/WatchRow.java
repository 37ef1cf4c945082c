package dev.cloudbaker.benchmarks;

import dev.cloudbaker.contract.job.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** {@code baker bake --watch}, from saving each edit to the new report, against its start to its first report. */
final class WatchRow implements Row {
    /** No creator saves sooner after a report than this. */
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        for (EditedMod mod : EditedMod.all(bench)) {
            Path out = bench.scratch(mod.name() + "-baked");
            Path log = bench.scratch("watch.log");
            Instant start = Instant.now();
            Process watch = bench.bake(mod.folder(), out, "--watch").start(log);
            try {
                double first = secondsToReport(start, out, watch, log);
                for (EditedMod.Edit edit : mod.edits()) {
                    List<String> before = Bench.packHashes(out);
                    Thread.sleep(PAUSE.toMillis());
                    Instant saved = Instant.now();
                    edit.save();
                    double again = secondsToReport(saved, out, watch, log);
                    if (Bench.packHashes(out).equals(before)) {
                        throw new IOException("the packs of " + mod.name() + " are the same with " + edit.what());
                    }
                    bench.report(
                            "Watch: " + mod.name() + " with " + edit.what() + ", against its first bake",
                            again,
                            first,
                            "s",
                            Goal.ratioAtMost(0.2));
                }
            } finally {
                watch.destroy();
                watch.waitFor();
            }
        }
    }

    /** Waits for a report.json that was written after {@code start}. It is the last file that a bake puts in place. */
    private static double secondsToReport(Instant start, Path out, Process watch, Path log)
            throws IOException, InterruptedException {
        while (out.resolve(JobFolder.REPORT).toFile().lastModified() < start.toEpochMilli()) {
            if (!watch.isAlive() || Instant.now().isAfter(start.plus(PATIENCE))) {
                throw new IOException("no new report came from baker bake --watch:\n" + Files.readString(log));
            }
            Thread.sleep(5);
        }
        return Duration.between(start, Instant.now()).toNanos() / 1e9;
    }
}
