package dev.cloudbaker.server.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.server.harness.Service;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link HistoryLoad}'s steps at a toy size, so that the benchmark does not break unnoticed. */
class HistoryLoadIT {
    @ParameterizedTest
    @ValueSource(strings = {"PostgreSQL", "embedded"})
    void aSeededHistoryAnswersEveryRequestThatIsMeasured(String kind, @TempDir Path folder) throws Exception {
        HistoryLoad.Site site = HistoryLoad.start(kind, folder, 40, 2);
        try (Service service = site.service()) {
            assertThat(HistoryLoad.measure(kind, site, 1)).hasSize(5);
            assertThat(service.log()).doesNotContain("ERROR");
            if (kind.equals("embedded")) {
                HistoryLoad.FileSizes sizes = HistoryLoad.playInto(site, 10);
                assertThat(sizes.compacted()).isBetween(1L, sizes.largest());
            }
        }
    }
}
