package dev.cloudbaker.server.bake;

import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.server.sandbox.BakeLauncher;
import dev.cloudbaker.server.sandbox.RunningBake;
import dev.cloudbaker.server.setup.DataFolder;
import dev.cloudbaker.server.setup.Scratch;
import dev.cloudbaker.server.setup.Settings;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Gives each job a process and a folder that no other has had. While the worker is idle, one of them stands by, warmed up. */
@Singleton
class BakeProcesses {
    private static final Logger LOG = Logger.getLogger(BakeProcesses.class);

    /** Long enough for the last bake to be signed, and for a queue that is not empty to hand out its next. */
    private static final long IDLE_MILLIS = 500;

    private final BakeLauncher launcher;
    private final DataFolder data;
    private boolean wanted;
    private @Nullable Slot standby;
    private int running;
    private long ended;

    BakeProcesses(BakeLauncher launcher, DataFolder data, Settings settings) {
        this.launcher = launcher;
        this.data = data;
        wanted = settings.bake().standby();
        standByOnceIdle();
    }

    /** A process that waits to begin, and its folder. Closing ends both. */
    record Slot(JobFolder job, RunningBake process) implements AutoCloseable {
        @Override
        public void close() {
            process.close();
            new Scratch(job.root()).close();
        }
    }

    /** The one that stands by, however far its warm-up has come, or else a new one. Pass it to {@link #finish}. */
    synchronized Slot take() throws IOException {
        Slot slot = standby;
        standby = null;
        if (slot != null && !slot.process().isAlive()) {
            LOG.warnf(
                    "The bake process that stood by had ended. It last printed:%n%s",
                    slot.process().lastOutput());
            slot.close();
            slot = null;
        }
        if (slot == null) {
            slot = start(launcher::start);
        }
        running++;
        return slot;
    }

    void finish(Slot slot) {
        slot.close();
        synchronized (this) {
            running--;
            ended++;
            standByOnceIdle();
        }
    }

    @PreDestroy
    synchronized void stop() {
        wanted = false;
        if (standby != null) {
            standby.close();
            standby = null;
        }
    }

    private synchronized void standByOnceIdle() {
        long endedSoFar = ended;
        CompletableFuture.delayedExecutor(IDLE_MILLIS, TimeUnit.MILLISECONDS)
                .execute(() -> standByUnlessBusySince(endedSoFar));
    }

    private synchronized void standByUnlessBusySince(long endedThen) {
        if (wanted && standby == null && running == 0 && ended == endedThen) {
            try {
                standby = start(launcher::startAhead);
            } catch (IOException e) {
                LOG.warnf("No bake process stands by: %s", e);
            }
        }
    }

    private interface Launch {
        RunningBake in(JobFolder job) throws IOException;
    }

    private Slot start(Launch launch) throws IOException {
        Scratch scratch = data.scratch();
        JobFolder job = new JobFolder(scratch.folder());
        try {
            return new Slot(job, launch.in(job));
        } catch (IOException e) {
            scratch.close();
            throw e;
        }
    }
}
