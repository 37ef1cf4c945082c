package dev.cloudbaker.loader.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.FirstUse;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.pack.play.Strike;
import dev.cloudbaker.pack.profile.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrameMonitorTest {
    private static final List<ActivePack> PACKS = List.of(new ActivePack("neon", 2, "a".repeat(64)));

    private final SteppedMachine machine = new SteppedMachine();
    private final FrameMonitor monitor =
            new FrameMonitor(machine.settings(90).withDetail(MonitorSettings.Detail.TRACE));
    private final Scope draw = monitor.scope("draw");
    private final Scope cull = monitor.scope("cull");
    private int frames;

    @BeforeEach
    void start() {
        monitor.startPlay(PACKS);
    }

    @AfterEach
    void stop() {
        monitor.close();
    }

    @Test
    void sixteenMillisecondsIsNoStrikeAndAMicrosecondMoreIs() {
        frame(() -> machine.work(16));
        frame(() -> machine.work(16.001));
        RunSummary run = monitor.finishPlay();
        assertThat(run.strikes()).extracting(Strike::workMs).containsExactly(16.001);
        assertThat(run.strikes().get(0).songSeconds()).isEqualTo(0.01);
        assertThat(machine.log).singleElement().asString().contains("Strike at 0.01 s", "neon v2");
    }

    @Test
    void waitingForVsyncIsNotWorkAndAFasterDisplaysDeadlineIsCountedApart() {
        frame(() -> machine.work(11));
        machine.idle(100);
        frame(() -> machine.work(11.2));
        RunSummary run = monitor.finishPlay();
        assertThat(List.of(run.frames(), run.missedFrames(), run.strikeCount())).containsExactly(2, 1, 0);
    }

    @Test
    void percentilesAreThoseOfTheFramesGiven() {
        for (int i = 1; i <= 1000; i++) {
            double ms = (i * 37 % 1000 + 1) / 100.0;
            frame(() -> machine.work(ms));
        }
        FrameTimes times = monitor.finishPlay().frameMs();
        assertThat(times.p50()).isCloseTo(5, withinPercentage(0.1));
        assertThat(times.p95()).isCloseTo(9.5, withinPercentage(0.1));
        assertThat(times.p99()).isCloseTo(9.9, withinPercentage(0.1));
        assertThat(times.worst()).isEqualTo(10);
    }

    @Test
    void aStrikeNamesTheScopeThatGrewAndNotTheLongest() {
        frame(() -> nested(10, 1));
        frame(() -> nested(10, 7));
        RunSummary run = monitor.finishPlay();
        assertThat(run.strikes().get(0).causes()).containsExactly(Cause.SCOPES);
        assertThat(run.strikes().get(0).scopes()).containsExactly(new Strike.Growth("cull", 6));
        assertThat(run.scopes())
                .containsExactly(new RunSummary.SelfTime("draw", 10, 10), new RunSummary.SelfTime("cull", 4, 7));
    }

    @Test
    void eachKindOfLongFrameGetsItsOwnCause() {
        frame(() -> nested(3, 1));
        frame(() -> {
            nested(3, 1);
            machine.collect(30);
        });
        frame(() -> {
            nested(3, 1);
            monitor.beginGpuWait();
            machine.idle(30);
            monitor.endGpuWait();
        });
        frame(() -> {
            machine.idle(3);
            monitor.gpuTime(20_000_000);
        });
        frame(() -> {
            machine.work(9.9);
            machine.idle(10.1);
        });
        frame(() -> {
            machine.work(10.1);
            machine.idle(9.9);
        });
        assertThat(monitor.finishPlay().strikes())
                .extracting(Strike::causes)
                .containsExactly(
                        List.of(Cause.GARBAGE_COLLECTION),
                        List.of(Cause.GPU),
                        List.of(Cause.GPU),
                        List.of(Cause.STARVED),
                        List.of(Cause.SCOPES));
    }

    @Test
    void aFirstUseIsCountedAndNamedOnlyByTheStrikeOfItsFrame() {
        frame(() -> monitor.firstUse(FirstUse.Kind.POOL_GROWTH, "target"));
        frame(() -> machine.work(20));
        monitor.firstUse(FirstUse.Kind.UPLOAD, "wall");
        frame(() -> {
            monitor.firstUse(FirstUse.Kind.COMPILE, "lava");
            machine.work(20);
        });
        RunSummary run = monitor.finishPlay();
        assertThat(run.firstUses()).isEqualTo(3);
        assertThat(run.strikes().get(0).firstUses()).isEmpty();
        assertThat(run.strikes().get(1).firstUses()).extracting(FirstUse::name).containsExactly("wall", "lava");
        assertThat(run.strikes().get(1).causes()).contains(Cause.FIRST_USE);
    }

    @Test
    void nothingIsTimedWhilePausedOrCarriedIntoTheNextPlay() {
        frame(() -> {
            machine.work(50);
            monitor.gpuTime(50_000_000);
            monitor.pause();
        });
        frame(() -> machine.work(50));
        monitor.resume();
        frame(() -> machine.work(20));
        assertThat(monitor.finishPlay().frameMs().worst()).isEqualTo(20);
        monitor.firstUse(FirstUse.Kind.COMPILE, "while loading");
        monitor.startPlay(PACKS);
        frame(() -> machine.work(1));
        RunSummary replay = monitor.finishPlay();
        assertThat(List.of(replay.frames(), replay.strikeCount(), replay.firstUses()))
                .containsExactly(1, 0, 0);
    }

    @Test
    void scopesLeftOpenOrNestedTooDeeplyDoNotSpoilTheNextFrame() {
        frame(() -> {
            cull.close();
            for (int i = 0; i < 200; i++) {
                draw.enter();
            }
            machine.work(2);
        });
        frame(() -> nested(2, 4));
        assertThat(monitor.finishPlay().scopes())
                .containsExactly(new RunSummary.SelfTime("draw", 2, 2), new RunSummary.SelfTime("cull", 2, 4));
    }

    @Test
    void eachThirtySecondsGetsASummaryLineOfItsOwnFrames() {
        for (int second = 0; second < 61; second++) {
            int ms = second < 30 ? 1 : 2;
            machine.idle(1000 - ms);
            frame(() -> machine.work(ms));
        }
        monitor.finishPlay();
        assertThat(machine.log)
                .containsExactly(
                        "Last 30 s: 30 frames, p50 1.00, p95 1.00, p99 1.00, worst 1.00 ms; 0 missed, 0 strikes, 0 starved",
                        "Last 30 s: 30 frames, p50 2.00, p95 2.00, p99 2.00, worst 2.00 ms; 0 missed, 0 strikes, 0 starved");
    }

    @Test
    void aReportIsBoundedKeepsFirstUsesAndSetsStarvedFramesApart() throws IOException {
        frame(() -> {
            monitor.firstUse(FirstUse.Kind.COMPILE, "x".repeat(500));
            machine.work(17);
        });
        for (int i = 0; i < 400; i++) {
            frame(() -> machine.work(20));
            frame(() -> machine.idle(30));
        }
        frame(() -> machine.idle(12));
        PlayReport report = monitor.finishPlay().toReport(Platform.MOBILE);
        assertThat(List.of(report.frames(), report.strikeCount(), report.missedFrames(), report.starvedFrames()))
                .containsExactly(802, 401, 401, 401);
        assertThat(report.causes()).containsAllEntriesOf(Map.of(Cause.FIRST_USE, 1, Cause.SCOPES, 401));
        assertThat(report.strikes()).hasSize(PlayReport.MOST_STRIKES);
        assertThat(report.strikes().get(0).firstUses().get(0).name()).hasSize(80);
        assertThat(Json.MAPPER.readValue(Json.bytes(report), PlayReport.class)).isEqualTo(report);
        assertThat(machine.log).hasSizeLessThan(10);
    }

    @Test
    void theTraceHoldsNestedScopesInMicrosecondsAndTheStrike(@TempDir Path folder) throws IOException {
        machine.idle(1);
        frame(() -> nested(15, 2));
        monitor.finishPlay();
        monitor.writeTrace(folder.resolve("trace.json"));
        JsonNode events =
                Json.MAPPER.readTree(folder.resolve("trace.json").toFile()).get("traceEvents");
        assertThat(events)
                .extracting(event -> String.join(
                        " ",
                        event.path("ph").asText(),
                        event.path("name").asText(),
                        event.path("ts").asInt() + "+" + event.path("dur").asInt()))
                .containsExactly(
                        "M thread_name 0+0",
                        "X frame 1000+17000",
                        "X draw 1000+17000",
                        "X cull 16000+2000",
                        "i strike 18000+0");
    }

    private void nested(double drawMs, double cullMs) {
        try (Scope outer = draw.enter()) {
            machine.work(drawMs);
            try (Scope inner = cull.enter()) {
                machine.work(cullMs);
            }
        }
    }

    private void frame(Runnable work) {
        monitor.beginFrame(frames++ / 100.0);
        work.run();
        monitor.endFrame();
    }
}
