package dev.cloudbaker.server.strike;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.server.storage.Database;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionTest {
    @Test
    void onlyPlaysFromBeforeTheFirstKeptDayAreDeletedAndTheirCausesWithThem(@TempDir Path folder) {
        try (Database database = Database.embedded(folder)) {
            database.change(handle -> {
                handle.execute("INSERT INTO devices (id, hash) VALUES ('device', '')");
                Map.of("old", 99, "kept", 100).forEach((id, day) -> {
                    handle.execute("INSERT INTO plays VALUES (?, 'device', 60, 3600, 1, 0, 1, '[]', ?)", id, day);
                    handle.execute("INSERT INTO play_causes VALUES (?, 'GPU', 1)", id);
                });

                assertThat(Retention.sweep(handle, 100)).isEqualTo(1);

                assertThat(handle.select("SELECT play_id FROM play_causes")
                                .mapTo(String.class)
                                .list())
                        .containsExactly("kept");
            });
        }
    }
}
