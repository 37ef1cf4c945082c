package dev.cloudbaker.loader.reporting;

import static dev.cloudbaker.loader.service.MockServer.json;
import static dev.cloudbaker.loader.service.MockServer.problem;
import static dev.cloudbaker.loader.service.MockServer.withHeader;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.loader.service.MockServer;
import dev.cloudbaker.pack.api.DeviceToken;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.pack.profile.Platform;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayReporterTest {
    @AutoClose
    private final MockServer server = new MockServer();

    private final List<PlayReport> received = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @AutoClose
    private PlayReporter reporter;

    @BeforeEach
    void serve() {
        server.route(
                "/devices",
                exchange -> json(
                                201,
                                new DeviceToken(
                                        "device-" + server.seen("/devices").size()))
                        .handle(exchange));
        server.route("/plays", exchange -> {
            received.add(Json.MAPPER.readValue(exchange.getRequestBody(), PlayReport.class));
            json(202, "").handle(exchange);
        });
        reporter = new PlayReporter(server.service(), folder);
    }

    @Test
    void reportsMadeOfflineAreSentInOrderAfterARestartWithOneToken() {
        List<PlayReport> plays = List.of(play(), play(), play());
        server.offline = true;
        plays.forEach(play -> reporter.songEnded(play).join());
        server.offline = false;
        try (PlayReporter restarted = new PlayReporter(server.service(), folder)) {
            assertThat(restarted.sendWaiting().join()).isZero();
        }
        assertThat(reporter.sendWaiting().join()).isZero();
        assertThat(received).isEqualTo(plays);
        assertThat(server.seen("/plays"))
                .extracting(MockServer.Seen::authorization)
                .containsOnly("Bearer device-1");
    }

    @Test
    void aReportWhoseAnswerWasAnErrorIsSentAgainUnderTheSameId() {
        PlayReport play = play();
        server.next("/plays", problem(504, "Timed out"));
        assertThat(reporter.songEnded(play).join()).isOne();
        assertThat(reporter.sendWaiting().join()).isZero();
        assertThat(received).containsExactly(play);
    }

    @Test
    void sendingStopsWhenASongStarts() {
        server.offline = true;
        reporter.songEnded(play()).join();
        server.offline = false;
        server.next("/plays", exchange -> {
            reporter.songStarted();
            json(202, "").handle(exchange);
        });
        assertThat(reporter.songEnded(play()).join()).isOne();
        assertThat(server.seen("/plays")).hasSize(1);
    }

    @Test
    void nothingIsSentUntilRetryAfterHasPassed() {
        server.next("/plays", withHeader("Retry-After", "3600", problem(429, "Slow down")));
        reporter.songEnded(play()).join();
        assertThat(reporter.songEnded(play()).join()).isEqualTo(2);
        assertThat(server.seen("/plays")).hasSize(1);
    }

    @Test
    void aForgottenTokenIsReplaced() {
        server.next("/plays", problem(401, "Who?"));
        assertThat(reporter.songEnded(play()).join()).isZero();
        assertThat(server.seen("/plays"))
                .extracting(MockServer.Seen::authorization)
                .containsExactly("Bearer device-1", "Bearer device-2");
    }

    @Test
    void aDamagedOrRefusedReportDoesNotHoldUpTheRest() throws IOException {
        server.offline = true;
        reporter.songEnded(play()).join();
        Files.writeString(files().get(0), "{\"id\":");
        reporter.songEnded(play()).join();
        server.offline = false;
        server.next("/plays", problem(422, "No"));
        PlayReport last = play();
        assertThat(reporter.songEnded(last).join()).isZero();
        assertThat(received).containsExactly(last);
    }

    @Test
    void turningItOffSendsNothingAndLeavesNothing() throws IOException {
        server.next("/plays", problem(503, "Later"));
        reporter.songEnded(play()).join();
        reporter.setEnabled(false);
        reporter.songEnded(play()).join();
        assertThat(received).isEmpty();
        assertThat(files()).isEmpty();
    }

    @Test
    void aFullSpoolDropsItsOldestReport() throws IOException {
        Spool spool = new Spool(folder);
        List<PlayReport> plays = Stream.generate(PlayReporterTest::play)
                .limit(Spool.MOST_REPORTS + 1)
                .toList();
        for (PlayReport play : plays) {
            spool.add(play);
        }
        assertThat(spool.waiting())
                .extracting(file -> spool.read(file).orElseThrow())
                .isEqualTo(plays.subList(1, plays.size()));
    }

    @Test
    void aPlayersFlagCarriesItsPlatformAndReason() throws IOException {
        List<String> bodies = new CopyOnWriteArrayList<>();
        server.route("/mods/neon/versions/2/flags", exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            json(202, "").handle(exchange);
        });
        reporter.flag("neon", 2, Platform.PC, "Ça clignote");
        assertThat(bodies).containsExactly("{\"platform\":\"pc\",\"reason\":\"Ça clignote\"}");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static PlayReport play() {
        return new PlayReport(
                UUID.randomUUID(), Platform.MOBILE, 90, 120, 10_800, 0, 0, 0, Map.of(), List.of(), List.of());
    }
}
