package dev.cloudbaker.cli.play;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.Outcome;
import dev.cloudbaker.loader.model.Primitive;
import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.monitor.MonitorSettings;
import dev.cloudbaker.loader.monitor.RuntimeProbe;
import dev.cloudbaker.loader.pool.ChartRunner;
import dev.cloudbaker.loader.render.DrawList;
import dev.cloudbaker.loader.stage.LoadedMod;
import dev.cloudbaker.loader.stage.Stage;
import dev.cloudbaker.loader.stage.View;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CorpusPlayTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void requireOpenGl() {
        Plays.requireOpenGl();
    }

    static Stream<String> models() throws IOException {
        return Corpus.table("models.tsv").stream().map(row -> row.get("name"));
    }

    @ParameterizedTest
    @MethodSource("models")
    void theOverviewsDrawsAndOpenGlsOwnCountEqualTheReport(String model) throws IOException {
        Path pack = packOf(model);
        JsonNode report = Plays.read(pack.resolveSibling("report.json")).at("/platforms/mobile");
        Outcome played = Plays.play(List.of(pack), "--view", "overview", "--frames", 1, "--no-prewarm");
        assertThat(played.out())
                .as(played.err())
                .contains(String.format(
                        Locale.ROOT,
                        "at most %,d draw calls and %,d triangles",
                        report.get("drawCalls").asLong(),
                        report.get("triangles").asLong()));
    }

    @ParameterizedTest
    @MethodSource("models")
    void everyDrawThatCanAppearIsWarmed(String model) throws IOException {
        LoadedMod mod = LoadedMod.read(Pack.open(packOf(model)));
        ChartRunner lanes =
                new ChartRunner(ChartRunner.NO_CHART, new FrameMonitor(MonitorSettings.of(60, RuntimeProbe.NONE)));
        DrawList list =
                new Stage(List.of(mod), lanes, new Stage.Setting(View.OVERVIEW, 4, Set.of())).composeEverything();
        List<Primitive> warmed = IntStream.range(0, list.size())
                .mapToObj(i -> list.get(i).part().primitive())
                .toList();
        assertThat(mod.model().batches().stream()
                        .flatMap(batch -> batch.levels().stream()
                                .skip(mod.pack().manifest().startingLod()))
                        .flatMap(List::stream))
                .isNotEmpty()
                .allMatch(warmed::contains);
    }

    @Test
    void anEnvironmentAvatarSkinAndSongPlayToTheEndAsReportedWithNoFirstUseAndNoAllocation() throws IOException {
        Path upload = Files.createDirectory(folder.resolve("only-now"));
        for (String file : List.of("Info.dat", "Normal.dat", "Expert.dat")) {
            Files.copy(Corpus.path("charts/only-now/" + file), upload.resolve(file));
        }
        Files.copy(
                Corpus.path("audio/vibe-ace.ogg"),
                upload.resolve(Plays.read(upload.resolve("Info.dat"))
                        .get("_songFilename")
                        .asText()));
        List<Path> packs = List.of(
                Plays.bake(
                        Corpus.path("models/env-dungeon-composed"),
                        folder.resolve("fitted"),
                        "--type",
                        "environment",
                        "--fit"),
                packOf("avatar-knight"),
                packOf("skin-sword"),
                Plays.bake(upload, folder.resolve("song")));
        Path json = folder.resolve("run.json");
        assertThat(Plays.play(packs, "--json", json).exit()).isZero();
        JsonNode run = Plays.read(json);
        assertThat(run.get("lowered").toString()).isEqualTo("[]");
        assertThat(run.get("hits").asInt()).isEqualTo(229);
        assertThat(List.of(run.get("firstUses"), run.get("allocatedBytes"), run.get("misses")))
                .extracting(JsonNode::asText)
                .containsOnly("0");
    }

    private static Path packOf(String model) throws IOException {
        return CorpusPacks.of(model, folder).resolve("mobile.pck");
    }
}
