package dev.cloudbaker.pipeline.packing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.glb.GlbFile;
import dev.cloudbaker.pack.io.MappedFile;
import dev.cloudbaker.pack.profile.Limits;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.fixture.Recount;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Directions;
import dev.cloudbaker.pipeline.optimise.quantise.Quantiser;
import dev.cloudbaker.pipeline.read.intake.Upload;
import dev.cloudbaker.pipeline.read.model.ModelImporter;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.scene.Vertices;
import dev.cloudbaker.pipeline.texture.plan.TexturePlan;
import dev.cloudbaker.pipeline.texture.plan.TextureSizes;
import dev.cloudbaker.testing.KhronosValidator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlbWriterTest {
    private static final int TARGETS = 40;

    @TempDir
    Path folder;

    @Test
    void morphTargetsThatMoveFewScatteredVerticesCostFewBytesAndReadBack() throws Exception {
        Primitive sheet = Shapes.square(40, Shapes.GREY);
        Random random = new Random(1);
        List<MorphTarget> targets = new ArrayList<>();
        for (int target = 0; target < TARGETS; target++) {
            float[] offsets = new float[sheet.vertices().positions().length];
            random.ints(3, 0, sheet.vertices().count()).forEach(vertex -> offsets[3 * vertex + 2] = 0.25f);
            targets.add(new MorphTarget(offsets, offsets));
        }
        Scene still = scene(sheet);
        Scene morphing = scene(sheet.withVertices(sheet.vertices().withTargets(targets)));

        Path glb = Files.write(folder.resolve("morphing.glb"), write(morphing, 0));

        // Floats for every vertex would be 40,000 bytes a target. Most of what is left is JSON.
        assertThat(Files.size(glb) - write(still, 0).length).isLessThan(1500 * TARGETS);
        assertThat(KhronosValidator.errors(glb)).isEmpty();
        Limits limits = Profiles.defaults().limits();
        Vertices read = ModelImporter.read(
                        Upload.of("m.glb", Map.of("m.glb", Files.readAllBytes(glb))), limits, new Notes())
                .scene()
                .primitives()
                .get(0)
                .vertices();
        for (int target = 0; target < TARGETS; target++) {
            List<Vector3f> expected = moved(morphing.primitives().get(0).vertices(), target);
            assertThat(Stages.farthest(moved(read, target), expected, 0.1f)).isLessThan(1e-4);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 9, 3", "1, 6, 2", "2, 3, 1"})
    void onlyTheStartingAndCoarserLevelsAndTheirVerticesAreHeld(int startingLod, int vertices, int levels)
            throws Exception {
        Primitive three = new Primitive(
                Vertices.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 0, 2, 1, 0, 2, 0, 1, 2),
                List.of(
                        new Primitive.Level(new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8}, 0),
                        new Primitive.Level(new int[] {3, 4, 5, 6, 7, 8}, 1),
                        new Primitive.Level(new int[] {6, 7, 8}, 2)),
                Shapes.GREY);

        Path glb = Files.write(folder.resolve("levels.glb"), write(scene(three), startingLod));

        JsonNode json = GlbFile.read(MappedFile.read(glb)).document();
        JsonNode own = json.at("/meshes/" + json.at("/nodes/0/mesh") + "/primitives/0");
        assertThat(json.get("meshes")).hasSize(levels);
        assertThat(json.at("/nodes/0/extensions/MSFT_lod/ids")).hasSize(levels - 1);
        assertThat(Stream.of("/indices", "/attributes/POSITION")
                        .map(accessor -> json.at("/accessors/" + own.at(accessor) + "/count")
                                .asInt()))
                .containsOnly(vertices);
        assertThat(KhronosValidator.errors(glb)).isEmpty();
    }

    @Test
    void turningTrianglesKeepsThemAndTheirOrderAndMakesAStripRepeat() {
        Random random = new Random(2);
        for (int triangles = 0; triangles < 40; triangles++) {
            int[] indices = random.ints(3L * triangles, 0, 7).toArray();
            int[] turned = CornerOrder.forCompression(indices);
            for (int at = 0; at < indices.length; at += 3) {
                int[] twice = {indices[at], indices[at + 1], indices[at + 2], indices[at], indices[at + 1]};
                assertThat(twice).containsSequence(Arrays.copyOfRange(turned, at, at + 3));
            }
        }
        assertThat(CornerOrder.forCompression(new int[] {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6}))
                .containsSequence(1, 2, 3, 2, 1, 2, 3);
    }

    private static Scene scene(Primitive primitive) {
        List<String> names =
                primitive.vertices().targets().stream().map(target -> "target").toList();
        return Scene.of(List.of(Shapes.node(
                "model",
                Node.NO_PARENT,
                Transform.IDENTITY,
                NodeMesh.of(new Mesh("model", List.of(primitive), names)))));
    }

    private byte[] write(Scene scene, int startingLod) throws IOException {
        Path file = folder.resolve("scene.glb.zst");
        TexturePlan textures = new TexturePlan(
                scene, List.of(), TextureSizes.capped(Profiles.defaults().of(Platform.PC)));
        GlbWriter.write(
                Quantiser.apply(scene, ModType.COSMETIC, 1, startingLod),
                textures,
                startingLod,
                Platform.PC,
                BakeCache.NONE,
                file);
        return Recount.inflate(Files.readAllBytes(file));
    }

    /** Where a target puts the vertices that it moves. */
    private static List<Vector3f> moved(Vertices vertices, int target) {
        MorphTarget offsets = vertices.targets().get(target);
        return offsets.moved().stream()
                .mapToObj(vertex -> Directions.read(vertices.positions(), 3 * vertex, new Vector3f())
                        .add(Directions.read(offsets.positions(), 3 * vertex, new Vector3f())))
                .toList();
    }
}
