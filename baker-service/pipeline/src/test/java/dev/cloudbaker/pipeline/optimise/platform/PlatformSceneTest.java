package dev.cloudbaker.pipeline.optimise.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.fixture.RandomScenes;
import dev.cloudbaker.pipeline.fixture.Recount;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.packing.GlbWriter;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import dev.cloudbaker.testing.KhronosValidator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlatformSceneTest {
    private static final int SCENES = 12;

    @Test
    void anySceneMovesAndLooksAsBeforeAndIsWrittenAsValidGltf(@TempDir Path folder) throws Exception {
        List<Path> files = new ArrayList<>();
        for (int seed = 0; seed < SCENES; seed++) {
            Scene source = RandomScenes.of(seed);
            ResolvedSpec spec = ResolvedSpec.of(
                    seed % 2 == 0 ? ModType.AVATAR : ModType.ENVIRONMENT,
                    seed % 3 == 0 ? Set.of(4) : Set.of(),
                    Map.of(),
                    List.of());
            PlatformScene result = Stages.arrange(source, spec, "{}");
            Scene batched = Stages.unrounded(result);
            ScenePose before = Stages.pose(source, source.animations().get(0), 0.6f);
            ScenePose after = Stages.pose(batched, batched.animations().get(0), 0.6f);
            assertThat(Stages.farthest(Stages.corners(before), Stages.corners(after), 0.01f))
                    .as("seed %d", seed)
                    .isLessThan(2e-4);
            assertThat(Stages.difference(
                            before.scene(),
                            Stages.pose(
                                            result.scene(),
                                            result.scene().animations().get(0),
                                            0.6f)
                                    .scene(),
                            0))
                    .as("seed %d", seed)
                    .isLessThan(0.02);
            files.add(folder.resolve(seed + ".glb"));
            GlbWriter.write(
                    result.scene(),
                    result.textures(),
                    seed % Manifest.LEVELS,
                    Platform.PC,
                    BakeCache.NONE,
                    files.get(seed));
            Files.write(files.get(seed), Recount.inflate(Files.readAllBytes(files.get(seed))));
        }
        assertThat(KhronosValidator.errors(files))
                .hasSize(files.size())
                .allSatisfy((file, errors) -> assertThat(errors).as("%s", file).isEmpty());
    }
}
