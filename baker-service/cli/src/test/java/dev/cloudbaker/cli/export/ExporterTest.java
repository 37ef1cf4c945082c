package dev.cloudbaker.cli.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.demo.DemoMods;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.glb.GlbFile;
import dev.cloudbaker.pack.glb.SceneEntry;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pack.manifest.Costs;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.Baker;
import dev.cloudbaker.testing.Corpus;
import dev.cloudbaker.testing.KhronosValidator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExporterTest {
    @TempDir
    Path folder;

    @Test
    void theSampleAvatarExportsAtEveryLevel() throws Exception {
        checkEveryLevel(DemoMods.write(folder.resolve("samples")).get(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"avatar-godette-vrm0", "feat-gpu-instancing", "feat-quantized-morph"})
    void skinsMorphsInstancesAndAnimationsSurvive(String model) throws Exception {
        checkEveryLevel(Corpus.path("models/" + model));
    }

    private void checkEveryLevel(Path input) throws Exception {
        Path out = Files.createTempDirectory(folder, "baked");
        BakeOrder order = new BakeOrder(null, 1, null, null, null, List.of(Platform.MOBILE), Profiles.defaults(), null);
        new Baker(null, step -> {}).bake(input, order, out);
        Pack pack = Pack.open(out.resolve("mobile.pck"));
        JsonNode packed = GlbFile.read(SceneEntry.read(pack)).document();
        Costs costs = pack.manifest().costs();
        List<Path> files = new ArrayList<>();
        int startingLod = pack.manifest().startingLod();
        for (int lod = startingLod; lod < Manifest.LEVELS; lod++) {
            Path file = out.resolve("new/lod" + lod + ".glb");
            files.add(file);

            Exporter.export(pack, lod, file);

            ByteBuffer glb = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
            JsonNode json = Json.MAPPER.readTree(glb.array(), 20, glb.getInt(12));
            assertThat(json.toString()).doesNotContain("MSFT_lod", "CLOUDBAKER", "KHR_mesh_quantization", " LOD2");
            assertThat(triangles(json) + outlineTriangles(packed, lod - startingLod) + 2 * costs.particles())
                    .isEqualTo(costs.lodTriangles().get(lod));
            assertThat((long) (Manifest.LEVELS - startingLod)
                            * json.path("meshes").size())
                    .isEqualTo(packed.path("meshes")
                            .valueStream()
                            .filter(mesh -> !isOutline(packed, mesh.at("/primitives/0")))
                            .count());
            for (String kept : List.of("skins", "animations", "materials", "textures")) {
                assertThat(json.path(kept)).as(kept).hasSameSizeAs(packed.path(kept));
            }
            for (int texture = 0; texture < json.path("textures").size(); texture++) {
                String entry =
                        packed.path("textures").get(texture).findValue("entry").asText();
                assertThat(pixels(glb, json, texture))
                        .isEqualTo(Ktx2.read(pack.entry(entry)).decode(0));
            }
        }
        assertThat(KhronosValidator.errors(files).values()).containsOnly(List.of());
    }

    /** Those of a pack's scene that an export leaves out, this many levels down. */
    private static long outlineTriangles(JsonNode packed, int coarser) {
        return packed.path("nodes")
                .valueStream()
                .filter(node -> node.at("/extensions/MSFT_lod").isObject())
                .map(node -> coarser == 0
                        ? node
                        : packed.at("/nodes/" + node.at("/extensions/MSFT_lod/ids/" + (coarser - 1))))
                .flatMap(node ->
                        packed.at("/meshes/" + node.get("mesh") + "/primitives").valueStream())
                .filter(primitive -> isOutline(packed, primitive))
                .mapToLong(primitive -> packed.at("/accessors/" + primitive.get("indices") + "/count")
                                .asLong()
                        / 3)
                .sum();
    }

    private static boolean isOutline(JsonNode packed, JsonNode primitive) {
        return packed.at("/materials/" + primitive.get("material") + "/extensions/CLOUDBAKER_materials_toon/outline")
                .asBoolean();
    }

    private static long triangles(JsonNode json) {
        long triangles = 0;
        for (JsonNode node : json.path("nodes")) {
            JsonNode instances = node.at("/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION");
            for (JsonNode primitive :
                    json.path("meshes").path(node.path("mesh").asInt(-1)).path("primitives")) {
                triangles +=
                        count(json, primitive.path("indices")) / 3 * (instances.isInt() ? count(json, instances) : 1);
            }
        }
        return triangles;
    }

    private static long count(JsonNode json, JsonNode accessor) {
        return json.at("/accessors/" + accessor + "/count").asLong();
    }

    private static Object pixels(ByteBuffer glb, JsonNode json, int texture) throws IOException {
        JsonNode image = json.at("/images/" + json.at("/textures/" + texture + "/source"));
        JsonNode view = json.at("/bufferViews/" + image.path("bufferView"));
        byte[] png = new byte[view.path("byteLength").asInt()];
        glb.get(28 + glb.getInt(12) + view.path("byteOffset").asInt(), png);
        var raster = ImageIO.read(new ByteArrayInputStream(png)).getRaster();
        return raster.getDataElements(0, 0, raster.getWidth(), raster.getHeight(), null);
    }
}
