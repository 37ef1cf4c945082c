package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.contract.job.JobExit;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.server.http.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bake process, watched against its caps. Closing kills it. */
public final class RunningBake implements AutoCloseable {
    private static final long WATCH_MILLIS = 100;
    private static final int WATCHES_PER_SEARCH = 10;
    private static final int LONGEST_REASON = 8000;
    private static final String REMEDY = ". Use fewer or smaller textures and fewer triangles";

    /** The exit codes of a process ended by SIGHUP, SIGINT, SIGKILL or SIGTERM. */
    private static final Set<Integer> ENDED_FROM_OUTSIDE = Set.of(129, 130, 137, 143);

    private final Process process;
    private final JobFolder job;
    private final BakeLauncher.Caps caps;
    private final ProcessOutput output;
    private final Thread reader;
    private volatile @Nullable String capHit;

    RunningBake(Process process, JobFolder job, BakeLauncher.Caps caps) {
        this.process = process;
        this.job = job;
        this.caps = caps;
        output = new ProcessOutput(process.getInputStream());
        reader = startThread("bake-output", output);
    }

    /** Whether it can still take its job. */
    public boolean isAlive() {
        return process.isAlive();
    }

    /** Tells it that its folder is ready. Its time counts from here, and the cache that it is lent is not charged to it. */
    public void begin() {
        long mostBytes = ResourceUse.diskBytes(job.cache()) + caps.diskBytes();
        output.startTiming();
        startThread("bake-watch", () -> watch(mostBytes));
        try {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
        } catch (IOException ended) {
            // Its exit code says how.
        }
    }

    /** How it ended, or nothing if it is still running after the wait. */
    public Optional<Ending> awaitEnding(Duration wait) throws InterruptedException, IOException {
        if (!process.waitFor(wait.toMillis(), TimeUnit.MILLISECONDS)) {
            return Optional.empty();
        }
        reader.join(Duration.ofSeconds(5).toMillis());
        return Optional.of(ending(process.exitValue()));
    }

    public BakeProgress progress() {
        return output.progress();
    }

    /** The time in each stage so far. Waiting for the JVM to start counts as intake. */
    public Map<BakeStage, Duration> stageTimes() {
        return output.stageTimes();
    }

    /** The last of what it printed other than progress, for the log. */
    public String lastOutput() {
        return output.tail();
    }

    @Override
    public void close() {
        kill();
        process.onExit().join();
    }

    private Ending ending(int code) throws IOException {
        String cap = capHit;
        if (cap != null) {
            return new Ending.Failed(cap);
        }
        if (code == JobExit.REFUSED.code() && OutputFiles.isPlain(job, job.reason())) {
            return new Ending.Refused(reason());
        }
        if (code == JobExit.BAKED.code()
                && Files.exists(job.output().resolve(JobFolder.REPORT), LinkOption.NOFOLLOW_LINKS)) {
            return new Ending.Baked();
        }
        if (code == JobExit.DISK_FULL.code()) {
            return new Ending.DiskFull();
        }
        if (code == JobExit.OUT_OF_MEMORY.code()) {
            return new Ending.Failed(outOfMemory());
        }
        if (ENDED_FROM_OUTSIDE.contains(code)) {
            return new Ending.Interrupted();
        }
        // With those that left no result comes a JVM that cannot start, which exits with 1.
        if (code >= 0 && code <= JobExit.OUR_FAULT.code()) {
            return new Ending.Faulted(
                    OutputFiles.isPlain(job, job.reason())
                            ? reason()
                            : "The baker ended without a result. The fault is ours: tell the service's operator");
        }
        return new Ending.Failed("The baker crashed on this upload, in the stage '"
                + progress().stage().id() + "' (exit code " + code
                + "). Export it again, as GLB if you can, and tell the service's operator");
    }

    private String reason() throws IOException {
        try (InputStream in = Files.newInputStream(job.reason(), LinkOption.NOFOLLOW_LINKS)) {
            return UserText.lines(
                    new String(in.readNBytes(4 * LONGEST_REASON), StandardCharsets.UTF_8), LONGEST_REASON);
        }
    }

    private void watch(long mostBytes) {
        long deadline = System.nanoTime() + caps.time().toNanos();
        List<ProcessHandle> family = List.of();
        try {
            for (int look = 0; !process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS); look++) {
                // Finding children and sizing the folder cost more than reading a known process's memory.
                boolean search = look < WATCHES_PER_SEARCH || look % WATCHES_PER_SEARCH == 0;
                if (search) {
                    family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                            .toList();
                }
                if (family.stream().mapToLong(ResourceUse::memoryBytes).sum() > caps.memoryBytes()) {
                    stop(outOfMemory());
                } else if (System.nanoTime() - deadline > 0) {
                    stop("The bake took longer than its limit of " + caps.time().toSeconds() + " seconds" + REMEDY);
                } else if (search && ResourceUse.diskBytes(job.root()) > mostBytes) {
                    stop("The bake wrote more than its limit of " + (caps.diskBytes() >> 20) + " MiB to disk" + REMEDY);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            kill();
        }
    }

    private String outOfMemory() {
        return "The bake needed more than its limit of " + (caps.memoryBytes() >> 20) + " MiB of memory" + REMEDY;
    }

    private void stop(String reason) {
        if (capHit == null) {
            capHit = reason;
        }
        kill();
    }

    private void kill() {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private static Thread startThread(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
