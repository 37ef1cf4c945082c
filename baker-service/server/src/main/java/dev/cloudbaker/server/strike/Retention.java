package dev.cloudbaker.server.strike;

import dev.cloudbaker.server.limit.HourlyLimit;
import dev.cloudbaker.server.setup.Settings;
import dev.cloudbaker.server.storage.Database;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;

/** Deletes old plays, and what the rate limits no longer need. Any number of replicas may do so at once. */
@Singleton
class Retention {
    private static final Logger LOG = Logger.getLogger(Retention.class);
    private static final Duration INTERVAL = Duration.ofHours(1);

    void schedule(
            @Observes StartupEvent started, Settings settings, StrikeSettings strikes, Database database, Vertx vertx) {
        if (settings.servesApi()) {
            vertx.setPeriodic(
                    Duration.ofMinutes(1).toMillis(),
                    INTERVAL.toMillis(),
                    timer -> vertx.executeBlocking(
                                    () -> database.query(handle -> sweep(handle, Plays.today() - strikes.keepDays())),
                                    false)
                            .onFailure(failure ->
                                    LOG.warnf("Old plays were not deleted, and will be in an hour: %s", failure)));
        }
    }

    /** Returns how many plays it deleted. */
    static int sweep(Handle handle, long firstKeptDay) {
        HourlyLimit.forgetRested(handle);
        handle.execute("DELETE FROM device_tallies WHERE epoch_day < ?", firstKeptDay);
        return handle.execute("DELETE FROM plays WHERE epoch_day < ?", firstKeptDay);
    }
}
