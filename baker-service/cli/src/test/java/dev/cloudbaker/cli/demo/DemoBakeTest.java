package dev.cloudbaker.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.contract.job.JobExit;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.glb.GlbFile;
import dev.cloudbaker.pack.glb.SceneEntry;
import dev.cloudbaker.pack.io.WholeFile;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.Baker;
import dev.cloudbaker.pipeline.image.EncodedImage;
import dev.cloudbaker.testing.KhronosValidator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoBakeTest {
    private static final BakeOrder ORDER =
            new BakeOrder("sample", 3, null, null, null, List.of(Platform.values()), Profiles.defaults(), null);

    @TempDir
    static Path samples;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeSamples() throws IOException {
        DemoMods.write(samples);
    }

    @Test
    void theBakeProcessOnOneCoreInAnotherLocaleGivesTheSameBytesAsACachedBake() throws Exception {
        JobFolder job = job(samples.resolve("neon-causeway.zip"));
        Path progress = folder.resolve("progress");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:ActiveProcessorCount=1",
                        "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
                        "-Duser.language=tr",
                        "-Duser.country=TR",
                        "-cp",
                        System.getProperty("java.class.path"),
                        JobFolder.MAIN_CLASS,
                        job.root().toString())
                .redirectOutput(progress.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        Baker baker = new Baker(folder.resolve("cache"), step -> {});
        baker.bake(samples.resolve("neon-causeway.zip"), ORDER, folder.resolve("first"));
        baker.bake(samples.resolve("neon-causeway.zip"), ORDER, folder.resolve("cached"));

        assertThat(process.waitFor()).isEqualTo(JobExit.BAKED.code());
        for (String file : List.of("mobile.pck", "pc.pck", "report.json", "report.html")) {
            assertThat(folder.resolve("first").resolve(file))
                    .hasSameBinaryContentAs(job.output().resolve(file));
            assertThat(folder.resolve("cached").resolve(file))
                    .hasSameBinaryContentAs(job.output().resolve(file));
        }
        List<BakeProgress> steps = Json.MAPPER
                .readerFor(BakeProgress.class)
                .<BakeProgress>readValues(Files.readAllBytes(progress))
                .readAll();
        assertThat(steps.stream().map(BakeProgress::stage).distinct()).containsExactly(BakeStage.values());
        assertThat(steps.get(steps.size() - 1).fraction()).isEqualTo(1);
    }

    @Test
    void aSkinsSlotsAndEffectsReachTheManifestAndTheCosts() throws Exception {
        Report report = bake(samples.resolve("prism.zip"));
        Pack pack = Pack.open(folder.resolve("out/pc.pck"));
        SceneIndex scene = pack.manifest().scene();
        JsonNode gltf = GlbFile.read(SceneEntry.read(pack)).document();
        JsonNode nodes = gltf.get("nodes");
        assertThat(scene.slots())
                .containsOnlyKeys(SkinSlot.TARGET, SkinSlot.ARROW, SkinSlot.OBSTACLE, SkinSlot.WALL, SkinSlot.HAND)
                .allSatisfy((slot, node) ->
                        assertThat(nodes.get(node).has("children")).isTrue());
        assertThat(scene.effects())
                .isNotEmpty()
                .allMatch(effect -> effect.texture() == null || pack.names().contains(effect.texture()));
        assertThat(report.platforms().get(Platform.PC).drawCalls())
                .isEqualTo(scene.batches().stream()
                                .mapToInt(batch -> gltf.at("/meshes/"
                                                + nodes.get(batch.node()).get("mesh") + "/primitives")
                                        .size())
                                .sum()
                        + scene.effects().size());
        WholeFile.write(folder.resolve("scene.glb"), WholeFile.of(List.of(SceneEntry.read(pack))));
        assertThat(KhronosValidator.errors(folder.resolve("scene.glb"))).isEmpty();
    }

    @Test
    void aSongIsRecognisedAndPackedWithItsChartsPreviewAndCover() throws IOException {
        Report report = bake(samples.resolve("night-drive.zip"));
        Pack pack = Pack.open(folder.resolve("out/mobile.pck"));
        assertThat(pack.manifest().mod().type()).isEqualTo(ModType.SONG);
        assertThat(pack.names()).contains(Entries.SONG, Entries.PREVIEW);
        assertThat(EncodedImage.of(
                                "thumbnail",
                                pack.entry(Entries.THUMBNAIL),
                                ORDER.profile().limits())
                        .width())
                .isEqualTo(512);
        assertThat(report.charts())
                .isNotEmpty()
                .allSatisfy(chart -> assertThat(pack.chart(chart).notes()).hasSize(chart.notes()));
    }

    private Report bake(Path input) throws IOException {
        return new Baker(null, step -> {}).bake(input, ORDER, folder.resolve("out"));
    }

    private JobFolder job(Path upload) throws IOException {
        JobFolder job = new JobFolder(folder.resolve("job"));
        Files.copy(upload, Files.createDirectories(job.upload()).resolve(upload.getFileName()));
        Files.write(job.order(), Json.bytes(ORDER));
        return job;
    }
}
