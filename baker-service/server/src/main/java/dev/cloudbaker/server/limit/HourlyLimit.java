package dev.cloudbaker.server.limit;

import dev.cloudbaker.server.http.Problem;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.time.Duration;
import java.time.Instant;
import org.jdbi.v3.core.Handle;

/**
 * How often each caller may do something, by the generic cell rate algorithm: one stored time per caller.
 *
 * @param what names the things counted, in the plural
 */
public record HourlyLimit(String what, int perHour) {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    public HourlyLimit {
        if (perHour < 1) {
            throw new ConfigurationException("The hourly limit on " + what + " under baker.limits must be at least 1");
        }
    }

    /** Counts one within the transaction, or throws a 429 that says when one will be allowed. */
    public void take(Handle handle, String caller) {
        String name = what + " " + caller;
        long now = Instant.now().toEpochMilli();
        long step = HOUR / perHour;
        long latest = now + HOUR - step;
        int taken = handle.execute("INSERT INTO allowances VALUES (?, ?) ON CONFLICT DO NOTHING", name, now + step);
        if (taken == 0) {
            taken = handle.execute(
                    "UPDATE allowances SET due_millis = GREATEST(due_millis, ?) + ? WHERE name = ? AND due_millis <= ?",
                    now,
                    step,
                    name,
                    latest);
        }
        if (taken == 0) {
            long due = handle.select("SELECT due_millis FROM allowances WHERE name = ?", name)
                    .mapTo(Long.class)
                    .findOne()
                    .orElse(latest);
            Duration wait = Duration.ofMillis(Math.max(1, due - latest));
            throw new Problem(
                            429,
                            "The limit is " + perHour + " " + what + " an hour. Try again in "
                                    + wait.plusMillis(999).toSeconds() + " seconds")
                    .retryAfter(wait);
        }
    }

    /** Forgets the callers whose allowance is whole again. */
    public static void forgetRested(Handle handle) {
        handle.execute(
                "DELETE FROM allowances WHERE due_millis < ?", Instant.now().toEpochMilli());
    }
}
