package dev.cloudbaker.pipeline.read.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.manifest.Avatar;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.Baker;
import dev.cloudbaker.pipeline.fixture.Recount;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Triangles;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.report.preview.Previewer;
import dev.cloudbaker.pipeline.report.preview.Showing;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VrmTest {
    @TempDir
    Path folder;

    @Test
    void thePackStatesTheRenderOrder() throws IOException {
        JsonNode scene = Recount.sceneJson(bake("vrm-render-queue"));

        assertThat(scene.get("materials"))
                .map(material -> material.get("name").asText() + " "
                        + material.at("/extensions/CLOUDBAKER_materials_order/renderOrder"))
                .containsExactlyInAnyOrder("Highlight 1", "Iris -1");
    }

    @Test
    void expressionsKeepTheirFlags() throws IOException {
        assertThat(bake("vrm-expression-flags").manifest().scene().avatar().expressionFlags())
                .isEqualTo(Map.of(
                        "happy",
                        new Avatar.ExpressionFlags(
                                true, Avatar.Suppression.BLOCK, Avatar.Suppression.NONE, Avatar.Suppression.NONE)));
    }

    @Test
    void unitysQueuesAreNumberedWithoutGaps() {
        TinyGltf gltf = old(
                "renderQueue: 3500, floatProperties: {_BlendMode: 2}",
                "renderQueue: -1, floatProperties: {_BlendMode: 2}",
                "floatProperties: {_BlendMode: 3}",
                "renderQueue: 2900, floatProperties: {_BlendMode: 2}",
                "renderQueue: 2450, floatProperties: {_BlendMode: 1}");

        assertThat(gltf.scene().materials())
                .map(material -> material.surface().renderOrder())
                .containsExactly(1, 0, -2, -1, 0);
        assertThat(gltf.scene().materials())
                .map(material -> material.surface().writesDepth())
                .containsExactly(false, false, true, false, false);
    }

    @Test
    void cullingTheFrontTurnsTheTrianglesOver() {
        List<Primitive> primitives = old("floatProperties: {_CullMode: 2}", "floatProperties: {_CullMode: 1}")
                .scene()
                .primitives();

        assertThat(primitives)
                .noneMatch(primitive -> primitive.material().surface().doubleSided());
        assertThat(primitives)
                .map(primitive ->
                        Triangles.cross(primitive.vertices().positions(), primitive.indices(), 0, new Vector3f()).z)
                .containsExactly(1f, -1f);
    }

    /** The last layer is the furthest back and the first in the file. More than three must share materials. */
    @ParameterizedTest
    @ValueSource(ints = {2, 6})
    void theLastInTheQueueShowsOverNearerLayersInThePicturesAndAfterMerging(int layers) {
        List<Primitive> primitives = IntStream.range(0, layers)
                .mapToObj(i -> {
                    Colour colour = i == 0 ? new Colour(0, 1, 0, 1) : new Colour(1, 0, i / 10f, 1);
                    Material material = new Material(
                            "layer " + i,
                            Factors.DEFAULT.withBaseColour(colour),
                            new RenderState(RenderState.AlphaMode.BLEND, 0, true, true, 1 - i),
                            Map.of());
                    float z = i / 1000f;
                    return Primitive.of(Vertices.of(0, 0, z, 1, 0, z, 0, 1, z), new int[] {0, 1, 2}, material);
                })
                .toList();
        Scene source = Scene.of(List.of(Node.empty("face", Node.NO_PARENT, Transform.IDENTITY)
                .withDrawing(NodeMesh.of(new Mesh("face", primitives, List.of())))));
        Scene baked = Stages.arrange(source, ModType.AVATAR).scene();

        assertThat(baked.materials()).hasSize(Math.min(layers, 3));
        for (Scene scene : List.of(source, baked)) {
            Pixels picture = Previewer.of(source, ModType.COSMETIC).thumbnail(Showing.asAuthored(scene), 0);
            long[] greenAndRed = new long[2];
            for (int y = 0; y < picture.height(); y++) {
                for (int x = 0; x < picture.width(); x++) {
                    greenAndRed[0] += picture.get(x, y, 1) > picture.get(x, y, 0) + 100 ? 1 : 0;
                    greenAndRed[1] += picture.get(x, y, 0) > picture.get(x, y, 1) + 100 ? 1 : 0;
                }
            }
            assertThat(greenAndRed[0]).isGreaterThan(20 * greenAndRed[1]).isPositive();
        }
    }

    /** A VRM 0.x with a triangle for each of these MToon materials. */
    private static TinyGltf old(String... materials) {
        TinyGltf gltf = new TinyGltf();
        return gltf.set(
                        "/meshes/0/primitives",
                        Arrays.stream(materials)
                                .map(material -> "{attributes: {POSITION: 0}, material: "
                                        + gltf.add("materials", "{name: '" + material + "'}") + "}")
                                .toList())
                .set(
                        "/extensions/VRM/materialProperties",
                        Arrays.stream(materials)
                                .map(material -> "{shader: 'VRM/MToon', " + material + "}")
                                .toList());
    }

    private Pack bake(String name) throws IOException {
        BakeOrder order =
                new BakeOrder(null, 1, null, ModType.AVATAR, null, List.of(Platform.PC), Profiles.defaults(), null);
        new Baker(null, progress -> {}).bake(ModFolder.ofCase(name).root(), order, folder);
        return Pack.open(folder.resolve(Platform.PC.packFileName()));
    }
}
