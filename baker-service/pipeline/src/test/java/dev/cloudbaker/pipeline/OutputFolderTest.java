package dev.cloudbaker.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFolderTest {
    private static final BakeOrder ORDER =
            new BakeOrder(null, 1, null, ModType.COSMETIC, null, List.of(Platform.PC), Profiles.defaults(), null);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"report.json", "report.html", "thumbnail.webp", "pc.pck", "pictures/pc-lod0-front.webp"})
    void aFileOfAnOutputsNameThatNoBakeWroteStopsTheBakeAndStays(String name) throws IOException {
        Path own = folder.resolve("out").resolve(name);
        Files.createDirectories(own.getParent());
        Files.writeString(own, "{\"mine\": true}");

        assertThatThrownBy(() -> bake("First")).isInstanceOf(IOException.class).hasMessageContaining(own.toString());
        assertThat(own).hasContent("{\"mine\": true}");
        assertThat(folder.resolve("out").toFile().list()).hasSize(1);
    }

    @Test
    void anEarlierBakeIsReplacedButNotArtworkThatWasPutInItsPlace() throws IOException {
        bake("First");
        Path notes = Files.writeString(folder.resolve("out/pictures/notes.txt"), "mine");
        Files.delete(folder.resolve("out/report.html"));
        bake("Second");
        Files.delete(folder.resolve("out/pc.pck"));
        bake("Third");
        assertThat(Pack.open(folder.resolve("out/pc.pck")).manifest().mod().name())
                .isEqualTo("Third");
        assertThat(notes).hasContent("mine");

        Path artwork = Files.writeString(folder.resolve("out/thumbnail.webp"), "RIFF");
        assertThatThrownBy(() -> bake("Fourth")).hasMessageContaining("thumbnail.webp");
        assertThat(artwork).hasContent("RIFF");
    }

    private void bake(String name) throws IOException {
        Path model = Files.writeString(folder.resolve(name + ".obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        new Baker(null, step -> {}).bake(model, ORDER, folder.resolve("out"));
    }
}
