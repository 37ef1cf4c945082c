package dev.cloudbaker.server.bake;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.logging.LogLevel;
import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.ExecutionOperations;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.FixedDelay;
import dev.cloudbaker.server.queue.BakeQueue;
import dev.cloudbaker.server.queue.Lane;
import dev.cloudbaker.server.queue.WorkSignals;
import dev.cloudbaker.server.setup.Settings;
import dev.cloudbaker.server.storage.Blobs;
import dev.cloudbaker.server.storage.Database;
import dev.cloudbaker.server.storage.DatabaseGauges;
import dev.cloudbaker.server.storage.Unavailable;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jboss.logging.Logger;

/** Runs the lanes of this process's roles on db-scheduler, which shares out the jobs and revives those of the dead. */
@Singleton
class Schedulers {
    private static final Logger LOG = Logger.getLogger(Schedulers.class);
    private static final Duration LONGEST_RETRY_DELAY = Duration.ofMinutes(5);
    private static final int MISSED_HEARTBEATS = 4;
    private static final int SIGNING_THREADS = 2;

    /** Far longer than the time between storing a file and committing its row, and long enough for a backup. */
    private static final Duration LEFTOVER_AGE = Duration.ofDays(1);

    private final Settings settings;
    private final Database database;
    private final BakeQueue queue;
    private final List<Scheduler> running = new ArrayList<>();

    Schedulers(Settings settings, Database database, BakeQueue queue) {
        this.settings = settings;
        this.database = database;
        this.queue = queue;
    }

    void start(
            @Observes StartupEvent started,
            Instance<BakeWorker> workers,
            Instance<Signer> signers,
            Instance<Renewals> renewals,
            Blobs blobs,
            BakeMetrics metrics,
            DatabaseGauges gauges) {
        Map<Lane, SchedulerBuilder> lanes = new EnumMap<>(Lane.class);
        if (settings.bakes()) {
            BakeWorker worker = workers.get();
            lanes.put(
                    Lane.BAKE,
                    builder(Lane.BAKE, (id, failures) -> worker.run(id))
                            .threads(settings.bake().concurrency()));
        }
        if (settings.servesApi()) {
            metrics.watchQueue(gauges);
            Signer signer = signers.get();
            Renewals renewer = renewals.get();
            lanes.put(
                    Lane.SIGN,
                    builder(Lane.SIGN, (id, failures) -> {
                                signer.run(id, failures);
                                if (failures < Signer.MOST_FAILURES) {
                                    renewer.after(id);
                                }
                            })
                            .threads(SIGNING_THREADS)
                            .startTasks(Tasks.recurring("collect-leftovers", FixedDelay.ofHours(1))
                                    .execute((instance, context) -> collect(blobs))));
        }
        lanes.forEach((lane, builder) -> {
            if (database.isEmbedded()) {
                // Nobody else has this database, so whoever picked these is dead.
                database.change(
                        handle -> handle.execute(
                                "UPDATE " + lane.table()
                                        + " SET picked = FALSE, picked_by = NULL, last_heartbeat = NULL, version = version + 1 WHERE picked"));
            }
            Scheduler scheduler = builder.build();
            scheduler.start();
            queue.onWork(lane, scheduler::triggerCheckForDueExecutions);
            if (!database.isEmbedded()) {
                WorkSignals.listen(database, lane, scheduler::triggerCheckForDueExecutions);
            }
            running.add(scheduler);
        });
    }

    /** Bakes stop first, so that what they finish while draining is still signed. */
    void drain(@Observes ShutdownEvent stopping) {
        running.forEach(Scheduler::stop);
    }

    private SchedulerBuilder builder(Lane lane, BiConsumer<Long, Integer> job) {
        Task<Void> task = Tasks.oneTime(lane.task())
                .onFailure(this::retryLater)
                .execute((instance, context) ->
                        job.accept(Long.parseLong(instance.getId()), context.getExecution().consecutiveFailures));
        return Scheduler.create(database.dataSource(), task)
                .tableName(lane.table())
                .enablePriority()
                // No more than can start at once, so that the order of the queue is decided as late as possible.
                .pollUsingFetchAndLockOnExecute(0.5, 1.0)
                .pollingInterval(Duration.ofSeconds(1))
                .heartbeatInterval(settings.bake().heartbeat())
                .missedHeartbeatsLimit(MISSED_HEARTBEATS)
                .shutdownMaxWait(settings.bake().drain())
                .failureLogging(LogLevel.OFF, false);
    }

    private void retryLater(ExecutionComplete failed, ExecutionOperations<Void> operations) {
        Duration doubled = settings.bake()
                .retryDelay()
                .multipliedBy(1L << Math.min(20, failed.getExecution().consecutiveFailures));
        Duration delay = Collections.min(List.of(doubled, LONGEST_RETRY_DELAY));
        Throwable cause = failed.getCause().orElseThrow();
        boolean expected = cause instanceof Unfinished || cause instanceof Unavailable;
        LOG.warnf(expected ? null : cause, "%s. The job is tried again in %d s", cause.getMessage(), delay.toSeconds());
        operations.reschedule(failed, Instant.now().plus(delay));
    }

    private static void collect(Blobs blobs) {
        int deleted = blobs.collect(Instant.now().minus(LEFTOVER_AGE));
        if (deleted > 0) {
            LOG.infof("Deleted %d leftover files", deleted);
        }
    }
}
