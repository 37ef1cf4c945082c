package dev.cloudbaker.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.Baker;
import dev.cloudbaker.testing.KhronosValidator;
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
    void everySampleBakesAndOnlyTheChandelierIsHeldOnMobile() throws Exception {
        BakeOrder order =
                new BakeOrder(null, 1, null, null, null, List.of(Platform.values()), Profiles.defaults(), null);
        List<String> held = new ArrayList<>();
        List<ModType> types = new ArrayList<>();
        for (Path upload : DemoMods.write(folder)) {
            Report report = new Baker(null, step -> {}).bake(upload, order, Files.createTempDirectory(folder, "out"));
            types.add(report.mod().type());
            report.platforms()
                    .forEach((platform, pack) -> pack.violations()
                            .forEach(violation -> held.add(report.mod().name() + " " + platform.id() + " "
                                    + violation.rule().id())));
        }
        assertThat(types).containsExactlyInAnyOrder(ModType.values());
        assertThat(held).containsExactly("Pearl Chandelier mobile triangles");
    }

    @Test
    void everyModelPassesTheKhronosValidator() throws Exception {
        List<Path> models = new ArrayList<>();
        for (Path upload : DemoMods.write(folder)) {
            try (ZipFile zip = new ZipFile(upload.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (entry.getName().matches(".*\\.(glb|vrm)")) {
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
