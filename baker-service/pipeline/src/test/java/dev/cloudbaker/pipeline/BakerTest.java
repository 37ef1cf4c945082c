package dev.cloudbaker.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.JobExit;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.image.EncodedImage;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Png;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakerTest {
    private static final BakeOrder ORDER =
            new BakeOrder("sample", 3, null, null, null, List.of(Platform.values()), Profiles.defaults(), null);

    @TempDir
    Path folder;

    @Test
    void uiImagesAndAThumbnailOfTheRightSizeAreKeptPixelForPixel() throws IOException {
        Path mod = triangle("{\"ui\": [\"hud/ü icon.png\"], \"thumbnail\": \"cover.png\"}");
        Pixels icon = Shapes.image("icon", 7, (x, y) -> x << 28 | y << 20 | (x % 2) * 0xFF)
                .decode();
        Pixels cover = Shapes.gradient("cover", 512, 9).decode();
        Files.write(Files.createDirectory(mod.resolve("hud")).resolve("ü icon.png"), Png.encode(icon));
        Files.write(mod.resolve("cover.png"), Png.encode(cover));
        Report report = bake(mod);
        Pack pack = Pack.open(folder.resolve("out/pc.pck"));
        assertThat(image(pack, pack.manifest().ui().get("hud/ü icon.png")).rgba())
                .isEqualTo(icon.rgba());
        assertThat(image(pack, Entries.THUMBNAIL).rgba()).isEqualTo(cover.rgba());
        assertThat(report.notes()).anyMatch(note -> note.contains("baked as type cosmetic"));
    }

    @Test
    void aMisspeltNodeInKeepIsRefusedWithTheRealNamesAndEarlierOutputStays() throws IOException {
        Path mod = triangle("{\"keep\": [\"Door\"]}");
        bake(mod);
        byte[] before = Files.readAllBytes(folder.resolve("out/pc.pck"));
        Files.writeString(mod.resolve("mod.json"), "{\"keep\": [\"Dorr\"]}");
        assertThatThrownBy(() -> bake(mod))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("mod.json", "\"Dorr\"", "\"Door\"");
        assertThat(folder.resolve("out/pc.pck")).hasBinaryContent(before);
    }

    @Test
    void bakingIntoTheModsOwnFolderTwiceGivesTheSamePack() throws IOException {
        Path mod = triangle("{}");
        Baker baker = new Baker(null, step -> {});
        baker.bake(mod, ORDER, mod.resolve("out"));
        byte[] first = Files.readAllBytes(mod.resolve("out/pc.pck"));
        baker.bake(mod, ORDER, mod.resolve("out"));
        assertThat(mod.resolve("out/pc.pck")).hasBinaryContent(first);
    }

    @Test
    void aRefusalLeavesItsReasonForTheServer() throws IOException {
        JobFolder job = job(Files.writeString(folder.resolve("notes.glb"), "Buy milk, and export the model again."));
        assertThat(BakeProcess.run(job, step -> {})).isEqualTo(JobExit.REFUSED);
        assertThat(Files.readString(job.reason())).startsWith("notes.glb: ").doesNotContain(folder.toString());
        assertThat(job.output()).doesNotExist();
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

    /** A folder with one triangle on a node named Door. */
    private Path triangle(String modJson) throws IOException {
        Path mod = Files.createDirectory(folder.resolve("mod"));
        Files.write(
                mod.resolve("door.bin"),
                ByteBuffer.allocate(36)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putFloat(12, 1)
                        .putFloat(28, 1)
                        .array());
        Files.writeString(mod.resolve("door.gltf"), """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Door", "mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "door.bin", "byteLength": 36}]}
                """);
        Files.writeString(mod.resolve("mod.json"), modJson);
        return mod;
    }

    private static Pixels image(Pack pack, String entry) throws IOException {
        return EncodedImage.of(entry, pack.entry(entry), Profiles.defaults().limits())
                .decode();
    }
}
