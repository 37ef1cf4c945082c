package dev.cloudbaker.server.bake;

import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.server.http.UserText;
import dev.cloudbaker.server.queue.BakeState;
import dev.cloudbaker.server.sandbox.Ending;
import dev.cloudbaker.server.sandbox.RunningBake;
import dev.cloudbaker.server.setup.DataFolder;
import dev.cloudbaker.server.setup.Settings;
import dev.cloudbaker.server.storage.Blobs;
import dev.cloudbaker.server.storage.LostFile;
import dev.cloudbaker.server.storage.Unavailable;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jboss.logging.Logger;

/** Runs one queued bake in a child process, and stores what it wrote, unsigned. It needs no key. */
@Singleton
class BakeWorker {
    private static final Logger LOG = Logger.getLogger(BakeWorker.class);
    private static final Duration PULSE = Duration.ofSeconds(1);
    private static final String DISK_FULL = "the disk is full";

    /** When the baker itself reports a fault. */
    private static final int MOST_FAULTS = 3;

    /** Whatever the cause: dead workers and outages too. */
    private static final int MOST_ATTEMPTS = 12;

    private final Bakes bakes;
    private final Blobs blobs;
    private final BakeProcesses processes;
    private final SandboxGuard guard;
    private final BakeCaches caches;
    private final DataFolder data;
    private final Profile profile;
    private final BakeMetrics metrics;
    private final long diskReserve;
    private final String bakerVersion;

    BakeWorker(
            Bakes bakes,
            Blobs blobs,
            BakeProcesses processes,
            SandboxGuard guard,
            BakeCaches caches,
            DataFolder data,
            Profile profile,
            BakeMetrics metrics,
            Settings settings) {
        this.bakes = bakes;
        this.blobs = blobs;
        this.processes = processes;
        this.guard = guard;
        this.caches = caches;
        this.data = data;
        this.profile = profile;
        this.metrics = metrics;
        this.diskReserve = settings.diskReserve().asLongValue();
        this.bakerVersion = settings.bake().version();
    }

    /** How a process ended, and whether the disk was nearly full before its folder was cleared. */
    private record Attempt(Ending ending, boolean diskFull) {}

    /** Returns when nothing is left for a worker to do, and throws to be run again. */
    void run(long bakeId) {
        Bake bake = bakes.claim(bakeId, bakerVersion).orElse(null);
        if (bake == null) {
            return;
        }
        if (bake.attempt() > MOST_ATTEMPTS) {
            end(
                    bake,
                    BakeState.FAILED,
                    "The service could not finish this bake in " + MOST_ATTEMPTS
                            + " attempts. The fault is ours: upload it again later");
            return;
        }
        if (!guard.allows(bake)) {
            end(bake, BakeState.FAILED, SandboxGuard.REASON);
            return;
        }
        try {
            BakeProcesses.Slot slot = processes.take();
            try {
                prepare(bake, slot.job());
                Attempt attempt = supervise(bake, slot.process());
                caches.takeBack(bake.ownerId(), slot.job());
                conclude(bake, slot.job(), attempt);
            } finally {
                processes.finish(slot);
            }
        } catch (LostFile e) {
            end(bake, BakeState.FAILED, e.getMessage() + ", which is this upload. The fault is ours: upload it again");
        } catch (IOException | Unavailable e) {
            throw handBack(bake, e + (e.getCause() == null ? "" : ": " + e.getCause()));
        } catch (InterruptedException e) {
            throw handBack(bake, "this worker is stopping");
        } finally {
            caches.trim(bake.ownerId());
        }
    }

    private void prepare(Bake bake, JobFolder job) throws IOException {
        Files.createDirectory(job.output());
        Path source = Files.createDirectory(job.upload()).resolve(bake.fileName());
        blobs.copyTo(bake.sourceHash(), source);
        Files.write(job.order(), Json.bytes(bake.order(profile, bakes.hostingOf(bake))));
        caches.lend(bake.ownerId(), job);
    }

    /** The process has ended when this returns. */
    private Attempt supervise(Bake bake, RunningBake process) throws IOException, InterruptedException {
        try (process) {
            process.begin();
            Optional<Ending> ending;
            do {
                ending = process.awaitEnding(PULSE);
            } while (ending.isEmpty() && isStillOurs(bake, process.progress()));
            metrics.timed(process.stageTimes());
            if (ending.filter(end -> end instanceof Ending.Failed || end instanceof Ending.Faulted)
                    .isPresent()) {
                LOG.warnf("The bake of %s last printed:%n%s", bake.label(), process.lastOutput());
            }
            return new Attempt(ending.orElseGet(Ending.Interrupted::new), data.usableBytes() < diskReserve);
        }
    }

    private boolean isStillOurs(Bake bake, BakeProgress progress) {
        try {
            return bakes.report(bake, progress);
        } catch (Unavailable e) {
            // The database may be back before the bake is done.
            return true;
        }
    }

    /** A full disk is an outage, so the faults and broken files that it causes are not held against the upload. */
    private void conclude(Bake bake, JobFolder job, Attempt attempt) throws IOException {
        if (attempt.ending() instanceof Ending.DiskFull
                || (attempt.diskFull() && attempt.ending() instanceof Ending.Faulted)) {
            throw handBack(bake, DISK_FULL);
        }
        try {
            record(bake, job, attempt.ending());
        } catch (BadOutput e) {
            if (attempt.diskFull()) {
                throw handBack(bake, DISK_FULL);
            }
            end(bake, BakeState.FAILED, e.reason());
        }
    }

    private void record(Bake bake, JobFolder job, Ending ending) throws IOException, BadOutput {
        if (ending instanceof Ending.Baked) {
            Map<String, String> hashes = new TreeMap<>();
            for (String name : Outputs.namesIn(job)) {
                hashes.put(name, blobs.put(job.output().resolve(name)).hash());
            }
            if (!bakes.handOver(bake, hashes)) {
                LOG.infof("Dropped a late result of %s", bake.label());
            }
        } else if (ending instanceof Ending.Refused refused) {
            end(bake, BakeState.REFUSED, refused.reason());
        } else if (ending instanceof Ending.Failed failed) {
            end(bake, BakeState.FAILED, failed.reason());
        } else if (ending instanceof Ending.Faulted fault) {
            if (bake.attempt() < MOST_FAULTS) {
                throw handBack(bake, fault.reason());
            }
            end(bake, BakeState.FAILED, fault.reason());
        } else {
            throw handBack(bake, "its process was stopped");
        }
    }

    private void end(Bake bake, BakeState end, String reason) {
        if (bakes.abandon(bake, BakeState.BAKING, end, reason)) {
            metrics.ended(end);
            LOG.infof("%s %s: %s", bake.label(), end.shownAs().id(), UserText.line(reason, 300));
        }
    }

    private Unfinished handBack(Bake bake, String why) {
        bakes.release(bake);
        return new Unfinished(bake, why);
    }
}
