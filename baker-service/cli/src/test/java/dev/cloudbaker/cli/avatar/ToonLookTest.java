package dev.cloudbaker.cli.avatar;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.Outcome;
import dev.cloudbaker.cli.export.Exporter;
import dev.cloudbaker.cli.godot.Godot;
import dev.cloudbaker.contract.report.VertexCosts;
import dev.cloudbaker.loader.model.Model;
import dev.cloudbaker.loader.render.Camera;
import dev.cloudbaker.loader.stage.LoadedMod;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.glb.GlbFile;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.PlayerView;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.testing.KhronosValidator;
import dev.cloudbaker.testing.ThreeVrm;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each client's overview of a VRM against three-vrm's picture, from the same camera and in the same light. */
class ToonLookTest {
    private static final int SIDE = 384;

    /** The mean difference in a channel, of 255. */
    private static final double BOUND = 3;

    /** The clients' studio: a key light of (2, 1.85, 1.65) over pi, and 0.7 of the surroundings at the horizon. */
    private static final ThreeVrm.Light STUDIO = new ThreeVrm.Light(
            new float[] {-0.35f, 0.7f, 0.62f},
            new float[] {0.637f, 0.589f, 0.525f},
            new float[] {0.49f, 0.4865f, 0.5005f},
            new float[] {0.25f, 0.26f, 0.31f});

    /**
     * The engine is slow to start, so two renderers draw one each. The sheer one has a rim, a matcap and outlines in metres, and
     * Godette outlines on the screen. Compatibility alone blends in sRGB, as three-vrm does.
     */
    private static final Map<String, String> IN_GODOT =
            Map.of(JudgedVrm.SHEER, "gl_compatibility", JudgedVrm.GODETTE, "mobile");

    @TempDir
    Path folder;

    static Stream<List<String>> models() {
        return Stream.of(
                List.of(JudgedVrm.SHEER, JudgedVrm.DEMO),
                List.of(
                        JudgedVrm.GODETTE,
                        JudgedVrm.ADORNED,
                        JudgedVrm.AMAZONAS,
                        "avatar-crimsom-vrm0",
                        "avatar-moth-vrm0",
                        "avatar-mtoon-vrm1"));
    }

    @ParameterizedTest
    @MethodSource("models")
    void theClientsAreWithinABoundThatFlatShadingBreaks(List<String> names) throws Exception {
        Godot.require();
        List<ThreeVrm.Shot> shots = new ArrayList<>();
        for (String name : names) {
            shots.add(overview(JudgedVrm.of(name)));
        }
        List<ThreeVrm.Pictures> references = ThreeVrm.draw(shots);

        Map<String, Double> ours = new LinkedHashMap<>();
        Map<String, Double> flat = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            JudgedVrm vrm = JudgedVrm.of(names.get(i));
            flat.put(vrm.name(), references.get(i).flatDifference());
            for (Platform platform : JudgedVrm.platformsOf(vrm.name())) {
                ours.put(
                        vrm.name() + " for " + platform.id() + " in Java",
                        references.get(i).differenceFrom(inJava(vrm, platform)));
            }
            String renderer = IN_GODOT.get(vrm.name());
            if (renderer != null) {
                ours.put(vrm.name() + " in Godot", references.get(i).differenceFrom(inGodot(vrm, renderer)));
            }
        }

        System.out.println("Differences from three-vrm: " + ours + ", and when flat " + flat);
        assertThat(ours)
                .allSatisfy(
                        (name, difference) -> assertThat(difference).as(name).isLessThan(BOUND));
        // Its shade is white, so it is flat by design.
        flat.remove("avatar-mtoon-vrm1");
        assertThat(flat)
                .allSatisfy(
                        (name, difference) -> assertThat(difference).as(name).isGreaterThan(BOUND));
    }

    @Test
    void theLoadersModelHasTheCountsOfTheReport() throws IOException {
        JudgedVrm vrm = JudgedVrm.of(JudgedVrm.DEMO);
        Model model = LoadedMod.read(Pack.open(vrm.pack())).model();

        assertThat(Json.MAPPER.treeToValue(vrm.report().get("vertexCosts"), VertexCosts.class))
                .isEqualTo(new VertexCosts(
                        model.batches().stream()
                                .flatMap(batch -> batch.levels().get(0).stream())
                                .mapToLong(primitive -> primitive.positions().count())
                                .sum(),
                        model.batches().stream()
                                .flatMapToInt(
                                        batch -> Arrays.stream(batch.skin().joints()))
                                .distinct()
                                .count(),
                        4,
                        0));
        assertThat(vrm.report().get("materials").asLong())
                .isEqualTo(model.batches().stream()
                        .flatMap(batch -> batch.levels().get(0).stream())
                        .map(primitive -> primitive.material())
                        .filter(material -> !material.toon().outline())
                        .distinct()
                        .count())
                .isLessThan(vrm.report().get("drawCalls").asLong());
    }

    @Test
    void anExportIsValidAndHasNoOutline() throws Exception {
        Path glb = folder.resolve("export.glb");

        Exporter.export(Pack.open(JudgedVrm.of(JudgedVrm.DEMO).pack()), 0, glb);

        assertThat(KhronosValidator.errors(glb)).isEmpty();
        JsonNode json = GlbFile.read(ByteBuffer.wrap(Files.readAllBytes(glb))).document();
        assertThat(json.get("meshes").findValues("material"))
                .isNotEmpty()
                .noneMatch(index ->
                        json.at("/materials/" + index + "/name").asText().startsWith("outline"));
        assertThat(json.toString()).doesNotContain("CLOUDBAKER_materials_toon", "_TOON");
    }

    /** The overview's camera, in the creator's coordinates. It frames the model at a size of 10. */
    private static ThreeVrm.Shot overview(JudgedVrm vrm) throws IOException {
        SceneIndex index = Pack.open(vrm.pack()).manifest().scene();
        Matrix4f placement = new Matrix4f().set(index.placement().toArray());
        Bounds box = Transforms.place(index.bounds(), placement);
        float scale = 10 / box.size();
        Camera camera = new Camera();
        camera.lens(PlayerView.VERTICAL_DEGREES, SIDE, SIDE);
        camera.frame(new Vector3f(), new Vector3f(box.extent(0), box.extent(1), box.extent(2)).mul(scale / 2));
        Matrix4f fromEye = new Matrix4f(camera.view())
                .scale(scale)
                .translate(-box.centre(0), -box.centre(1), -box.centre(2))
                .mul(placement)
                .invertAffine();
        return new ThreeVrm.Shot(
                vrm.file(),
                new float[] {fromEye.m30(), fromEye.m31(), fromEye.m32()},
                new float[] {fromEye.m20(), fromEye.m21(), fromEye.m22()},
                PlayerView.VERTICAL_DEGREES,
                SIDE,
                STUDIO);
    }

    private ThreeVrm.Pictures.Picture inJava(JudgedVrm vrm, Platform platform) throws IOException {
        Outcome played = Outcome.of(Stream.concat(Stream.of("play"), Stream.of(flags(vrm, platform, "java")))
                .toArray());
        assertThat(played.exit()).as(played.err()).isZero();
        return checked(vrm, platform, "java");
    }

    private ThreeVrm.Pictures.Picture inGodot(JudgedVrm vrm, String renderer) throws IOException, InterruptedException {
        Godot.script(
                        "godot-play",
                        Stream.concat(Stream.of(flags(vrm, Platform.PC, "godot")), Stream.of("--renderer", renderer))
                                .toArray())
                .clean();
        return checked(vrm, Platform.PC, "godot");
    }

    private static Object[] flags(JudgedVrm vrm, Platform platform, String client) {
        return new Object[] {
            vrm.pack(platform),
            "--headless",
            "--view",
            "overview",
            "--frames",
            1,
            "--samples",
            1,
            "--size",
            SIDE + "x" + SIDE,
            "--screenshot",
            vrm.file().resolveSibling(client + "-" + platform.id() + ".png"),
            "--json",
            vrm.file().resolveSibling(client + ".json")
        };
    }

    /** A client's picture, once its counts are found to be the report's. */
    private static ThreeVrm.Pictures.Picture checked(JudgedVrm vrm, Platform platform, String client)
            throws IOException {
        JsonNode run =
                Json.MAPPER.readTree(vrm.file().resolveSibling(client + ".json").toFile());
        assertThat(Stream.of("firstUses", "drawCalls", "triangles")
                        .map(key -> run.findValue(key).asLong()))
                .as("%s in %s", vrm.name(), client)
                .containsExactly(
                        0L,
                        vrm.report(platform).get("drawCalls").asLong(),
                        vrm.report(platform).get("triangles").asLong());
        BufferedImage image = ImageIO.read(
                vrm.file().resolveSibling(client + "-" + platform.id() + ".png").toFile());
        return (x, y, channel) -> image.getRGB(x, y) >> (16 - 8 * channel) & 255;
    }
}
