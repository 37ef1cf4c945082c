package dev.cloudbaker.server.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.server.storage.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HourlyLimitTest {
    private final HourlyLimit limit = new HourlyLimit("things", 3);

    @Test
    void anAllowanceComesBackEvenlyAndNeverBeyondOneHoursWorth(@TempDir Path folder) {
        try (Database database = Database.embedded(folder)) {
            database.change(handle -> {
                assertAllows(handle, 3);
                pass(handle, Duration.ofMinutes(41));
                HourlyLimit.forgetRested(handle);
                assertAllows(handle, 2);
                pass(handle, Duration.ofDays(1));
                assertAllows(handle, 3);
                pass(handle, Duration.ofMinutes(61));
                HourlyLimit.forgetRested(handle);
                assertThat(handle.select("SELECT name FROM allowances")
                                .mapTo(String.class)
                                .list())
                        .isEmpty();
            });
        }
    }

    private void assertAllows(Handle handle, int count) {
        IntStream.range(0, count).forEach(turn -> limit.take(handle, "caller"));
        assertThatThrownBy(() -> limit.take(handle, "caller")).hasMessageContaining("The limit is 3 things an hour");
    }

    private static void pass(Handle handle, Duration time) {
        handle.execute("UPDATE allowances SET due_millis = due_millis - ?", time.toMillis());
    }
}
