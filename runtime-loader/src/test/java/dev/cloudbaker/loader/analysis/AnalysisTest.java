package dev.cloudbaker.loader.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.monitor.MonitorSettings;
import dev.cloudbaker.loader.monitor.RunSummary;
import dev.cloudbaker.loader.monitor.RuntimeProbe;
import dev.cloudbaker.loader.monitor.Scope;
import dev.cloudbaker.loader.monitor.SteppedMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalysisTest {
    private final SteppedMachine machine = new SteppedMachine();

    @TempDir
    Path folder;

    @Test
    void aBudgetNamesEachLimitThatIsPassedAndNoOther() {
        RunSummary run = play(machine.settings(90), 200, 12);
        FrameBudget budget = FrameBudget.parse("p99=11.1, worst=12,strikes=0,scope:draw=5,allocated-bytes=0");
        assertThat(budget.breaches(run))
                .containsExactly(
                        "allocated-bytes is 8, over its limit of 0",
                        "p99 is 12, over its limit of 11.1",
                        "scope:draw is 12, over its limit of 5");
        assertThatThrownBy(() -> budget.assertKeptBy(run)).isInstanceOf(AssertionError.class);
    }

    @Test
    void aLimitThatCouldNotBeMeasuredFails() {
        MonitorSettings blind = MonitorSettings.of(60, RuntimeProbe.NONE).withDetail(MonitorSettings.Detail.FRAMES);
        assertThat(FrameBudget.parse("allocated-bytes=99,scope:draw=99,first-uses=0")
                        .breaches(play(blind, 5, 1)))
                .hasSize(2)
                .allMatch(breach -> breach.contains("not measured"));
        assertThat(FrameBudget.parse("p99=99,strikes=0").breaches(play(machine.settings(60), 0, 1)))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "p99", "p98=1", "p99=11,1", "p99=-1", "p99=NaN"})
    void aMistypedBudgetIsRefused(String text) {
        assertThatThrownBy(() -> FrameBudget.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aRunComesBackFromItsFile() throws IOException {
        RunFile run = RunFile.calibrated(play(machine.settings(60), 3, 20), Map.of("view", "player"));
        run.write(folder.resolve("run.json"), Map.of("drawCalls", 7));
        assertThat(RunFile.read(folder.resolve("run.json"))).isEqualTo(run);
        assertThat(run.calibrationMs()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[]", "{\"frames\":3}", "{\"frames\":", "GDPC"})
    void anotherKindOfFileIsNotARun(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("other.json"), text);
        assertThatThrownBy(() -> RunFile.read(file)).hasMessageContaining("other.json is not a run");
    }

    @Test
    void runsCompareOnlyWhenMachineSetupAndLengthAgree() {
        RunFile base = file(200, 10, "player");
        assertThat(new Comparison(base, file(200, 11, "player")).obstacles()).isEmpty();
        assertThat(new Comparison(base, file(200, 13, "player")).obstacles())
                .singleElement()
                .asString()
                .contains("calibration took");
        assertThat(new Comparison(base, file(200, 0, "player")).obstacles()).containsExactly("B has no calibration");
        assertThat(new Comparison(base, file(200, 10, "overview")).obstacles())
                .containsExactly("view: player in A, overview in B");
        assertThat(new Comparison(base, file(20, 10, "player")).obstacles()).hasSize(2);
    }

    private RunFile file(int frames, double calibrationMs, String view) {
        return new RunFile(play(machine.settings(60), frames, 2), calibrationMs, new TreeMap<>(Map.of("view", view)));
    }

    private RunSummary play(MonitorSettings settings, int frames, double ms) {
        FrameMonitor monitor = new FrameMonitor(settings);
        Scope draw = monitor.scope("draw");
        monitor.startPlay(List.of());
        for (int frame = 0; frame < frames; frame++) {
            monitor.beginFrame(frame / 60.0);
            draw.enter();
            machine.work(ms);
            machine.allocate(frame == 0 ? 8 : 0);
            draw.close();
            monitor.endFrame();
        }
        return monitor.finishPlay();
    }
}
