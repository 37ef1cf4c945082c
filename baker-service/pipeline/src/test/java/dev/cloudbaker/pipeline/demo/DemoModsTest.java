package dev.cloudbaker.pipeline.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pipeline.fixture.KhronosValidator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoModsTest {
    @TempDir
    Path folder;

    @Test
    void everyModelPassesTheKhronosValidator() throws Exception {
        List<Path> models = new ArrayList<>();
        for (Path upload : DemoMods.write(folder)) {
            try (ZipFile zip = new ZipFile(upload.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (entry.getName().endsWith(".glb")) {
                        models.add(Files.write(
                                folder.resolve(entry.getName()),
                                zip.getInputStream(entry).readAllBytes()));
                    }
                }
            }
        }
        assertThat(KhronosValidator.errors(models))
                .hasSize(4)
                .allSatisfy((model, errors) -> assertThat(errors).isEmpty());
    }
}
