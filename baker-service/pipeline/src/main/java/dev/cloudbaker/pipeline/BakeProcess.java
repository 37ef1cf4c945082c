package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.JobExit;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.job.ServerPipe;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The process that the server starts for one bake. {@link JobFolder} describes how they talk. */
public final class BakeProcess {
    private static final Pattern NO_ROOM = Pattern.compile("(No space left on device|Disk quota exceeded)\\)?$");

    private static final long WARM_UP_PATIENCE_MILLIS = 10_000;

    private BakeProcess() {}

    public static void main(String[] args) throws InterruptedException {
        ServerPipe server = ServerPipe.open();
        WarmUp warmUp = new WarmUp();
        Thread warming = new Thread(() -> warm(warmUp), "warm-up");
        if (List.of(args).contains(JobFolder.WARM_UP)) {
            warming.setDaemon(true);
            warming.start();
        }
        server.awaitJob();
        warmUp.stop();
        JobExit exit = run(
                new JobFolder(Path.of(args[0])),
                progress -> System.out.println(new String(Json.bytes(progress), StandardCharsets.UTF_8)));
        // Native libraries must not be shut down under a thread that is still in them.
        warming.join(WARM_UP_PATIENCE_MILLIS);
        server.exit(exit);
    }

    static JobExit run(JobFolder job, Consumer<BakeProgress> progress) {
        try (Stream<Path> uploads = Files.list(job.upload())) {
            BakeOrder order = Json.MAPPER.readValue(job.order().toFile(), BakeOrder.class);
            Baker baker = new Baker(Files.isDirectory(job.cache()) ? job.cache() : null, progress);
            baker.bake(uploads.findFirst().orElseThrow(), order, job.output());
            return JobExit.BAKED;
        } catch (Refusal refusal) {
            return explain(job, JobExit.REFUSED, String.valueOf(refusal.getMessage()));
        } catch (IOException | RuntimeException | Error e) {
            // The trace is for the operator's log. It may name paths, which a creator has no need of.
            System.getLogger(BakeProcess.class.getName()).log(System.Logger.Level.ERROR, "The bake failed", e);
            JobExit exit = exitFor(e);
            return exit != JobExit.OUR_FAULT
                    ? exit
                    : explain(
                            job,
                            exit,
                            "The baker failed through a fault of its own ("
                                    + e.getClass().getSimpleName() + ").");
        }
    }

    /** Java gives ENOSPC and EDQUOT no exception of their own, only the C library's words. The server sets its locale. */
    static JobExit exitFor(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                return JobExit.OUT_OF_MEMORY;
            }
            String words = cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
            if (cause instanceof IOException
                    && NO_ROOM.matcher(String.valueOf(words)).find()) {
                return JobExit.DISK_FULL;
            }
        }
        return JobExit.OUR_FAULT;
    }

    private static JobExit explain(JobFolder job, JobExit exit, String reason) {
        try {
            Files.write(job.reason(), reason.getBytes(StandardCharsets.UTF_8));
            return exit;
        } catch (IOException e) {
            return exitFor(e);
        }
    }

    /** A process whose warm-up failed may have classes that can never load, so it ends, and the server starts another. */
    private static void warm(WarmUp warmUp) {
        try {
            warmUp.run();
        } catch (IOException | RuntimeException | Error e) {
            System.getLogger(BakeProcess.class.getName()).log(System.Logger.Level.ERROR, "The warm-up failed", e);
            if (!warmUp.isStopped()) {
                Runtime.getRuntime().halt(JobExit.OUR_FAULT.code());
            }
        }
    }
}
