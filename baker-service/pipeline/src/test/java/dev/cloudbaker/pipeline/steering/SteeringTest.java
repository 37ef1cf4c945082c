package dev.cloudbaker.pipeline.steering;

import static dev.cloudbaker.pipeline.fixture.Rooms.ball;
import static dev.cloudbaker.pipeline.fixture.Rooms.wall;
import static dev.cloudbaker.pipeline.fixture.Shapes.GREY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.PosedPrimitive;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.optimise.lod.AuthoredLevels;
import dev.cloudbaker.pipeline.optimise.lod.LodChain;
import dev.cloudbaker.pipeline.optimise.lod.Lods;
import dev.cloudbaker.pipeline.optimise.lod.Reducibles;
import dev.cloudbaker.pipeline.optimise.lod.ScreenLods;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.optimise.prepare.Preparation;
import dev.cloudbaker.pipeline.optimise.visibility.Visibility;
import dev.cloudbaker.pipeline.read.intake.ImageSettings;
import dev.cloudbaker.pipeline.read.intake.ModSpec;
import dev.cloudbaker.pipeline.read.intake.NodeSettings;
import dev.cloudbaker.pipeline.read.intake.Upload;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.LodGroup;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import dev.cloudbaker.pipeline.staging.Stager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SteeringTest {
    @TempDir
    Path folder;

    private final Notes notes = new Notes();

    @Test
    void settingsGoByWildcardAndDownTheHierarchyAndAWholeNameWins() {
        Scene scene = Scene.of(List.of(
                node("Laser_L1"), node("beam").moved(0, Transform.IDENTITY), node("laser_l2"), node("Laser_R")));
        Steering steering = steer(
                scene,
                "{'nodes': {'Laser_L1': {'channel': 'centre'}, 'Laser_L*': {'channel': 'left', 'simplify': false}}}");
        assertThat(steering.nodes())
                .extracting(NodeSettings::channel)
                .containsExactly("centre", "centre", "left", null);
        assertThat(steering.nodes()).extracting(NodeSettings::isProtected).containsExactly(true, true, true, false);
    }

    @Test
    void customPropertiesSayTheSameAsToolsWriteThemAndModJsonWins() throws IOException {
        Scene scene = Scene.of(List.of(
                with("a", "{\"drop\": 1}"),
                with("b", "{\"drop\": \"True\"}"),
                with("c", "{\"drop\": true}"),
                with("d", "{\"drop\": \"soon\", \"simplify\": 0}")));
        Steering steering = steer(scene, "{'nodes': {'c': {'drop': false}}}");
        assertThat(drawn(steering)).containsExactly("c", "d");
        assertThat(steering.nodes().get(3).isProtected()).isTrue();
        assertThat(notes.list()).anyMatch(note -> note.contains("neither true nor false") && note.contains("\"d\""));
    }

    @Test
    void helperMeshesAreNotDrawnButWhatStandsOnACollisionMeshIs() {
        Scene scene = Scene.of(List.of(
                node("Floor-colonly"),
                node("rug").moved(0, Transform.IDENTITY),
                node("Guide-noimp"),
                node("ruler").moved(2, Transform.IDENTITY),
                node("Rock-convcolonly.001"),
                node("UCX_Rock_01"),
                node("Rock-col"),
                node("Melancolonly")));
        assertThat(drawn(steer(scene, "{}"))).containsExactly("rug", "Rock-col", "Melancolonly");
    }

    @Test
    void aNodeThatIsDroppedOrIsACoarserLevelTakesTheKeysOfItsMorphWeightsWithIt() {
        List<Animation.Channel> blinks = IntStream.range(0, 3)
                .mapToObj(node -> new Animation.Channel(
                        node,
                        Animation.Target.WEIGHTS,
                        Animation.Interpolation.STEP,
                        new float[] {0, 1 + node},
                        new float[2]))
                .toList();
        Scene scene = new Scene(
                List.of(node("Face_LOD0"), node("Face_LOD1"), node("Guide")),
                List.of(new Animation("blink", blinks)),
                null);

        Animation left = steer(scene, "{'nodes': {'Guide': {'drop': true}}}")
                .scene()
                .animations()
                .get(0);

        assertThat(left.channels()).extracting(Animation.Channel::node).containsExactly(0);
        assertThat(left.seconds()).isEqualTo(3);
    }

    @Test
    void aNameThatMatchesNothingAndAModelOfHelpersAreRefused() {
        assertThatThrownBy(() -> steer(Scene.of(List.of(node("Logo"))), "{'nodes': {'Lgo*': {'drop': true}}}"))
                .hasMessageContainingAll("\"nodes\" names \"Lgo*\"", "\"Logo\"");
        assertThatThrownBy(() -> steer(Scene.of(List.of(node("UCX_Box"))), "{}"))
                .hasMessageContaining("every mesh is a helper");
    }

    @Test
    void anImageAnswersToItsFileNameWithOrWithoutItsEnding() {
        Image sign = Shapes.gradient("sign", 8, 0);
        Image wood = Shapes.gradient("textures/wood.jpg", 8, 1);
        Scene scene =
                Shapes.row(Shapes.square(1, Shapes.textured("a", sign)), Shapes.square(1, Shapes.textured("b", wood)));
        assertThat(steer(
                                scene,
                                "{'images': {'*': {'maxSize': 64}, 'sign.png': {'quality': 'best'}, 'Wood.JPG': {'maxSize': 4096}}}")
                        .images())
                .isEqualTo(Map.of(
                        sign.contentKey(),
                        new ImageSettings(64, TextureQuality.BEST),
                        wood.contentKey(),
                        new ImageSettings(4096, null)));
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 5})
    void levelsByNameAreTheLevelsEvenWhenTheyWereLaidOutSideBySide(float apart) {
        Scene scene = Scene.of(List.of(
                ball("Statue_LOD2", 2 * apart, 1, -7, 1, 5),
                ball("Statue_LOD0", 0, 1, -7, 1, 30),
                ball("Statue_LOD1", apart, 1, -7, 1, 10),
                ball("Statue_LOD3", 0, 1, -7, 1, 4)));
        PlatformScene mod = Stages.arrange(levelled(steer(scene, "{}")), ModType.COSMETIC);
        assertThat(mod.costs().lodTriangles()).containsExactly(1800L, 200L, 50L);
        assertThat(mod.costs().drawCalls()).isOne();
        assertThat(PosedPrimitive.bounds(ScenePose.rest(mod.scene()).primitives(new Matrix4f()))
                        .size())
                .isCloseTo(2, within(0.01f));
        assertThat(mod.pieces().primitives().get(0).level(1).error()).isBetween(0.03f, 0.15f);
    }

    @Test
    void aDroppedLevelIsPassedOverAndADroppedMarkerKeepsItsName() {
        Scene scene = Scene.of(List.of(
                ball("Rock_LOD0", 0, 0, 0, 1, 30),
                ball("Rock_LOD1", 0, 0, 0, 1, 10),
                ball("Rock_LOD2", 0, 0, 0, 1, 5),
                node("PlayerSpawn")));
        Scene levelled = levelled(steer(scene, "{'nodes': {'*_LOD1': {'drop': true}, 'PlayerSpawn': {'drop': true}}}"));
        assertThat(levelled.meshes())
                .singleElement()
                .extracting(mesh -> mesh.triangles(1))
                .isEqualTo(50L);
        assertThat(levelled.nodes().get(3).name()).isEqualTo("PlayerSpawn");
    }

    @Test
    void aCrudeLevelOfTheCreatorsCloseToThePlayerShowsItsLoss() {
        Scene scene = levelled(
                steer(Scene.of(List.of(ball("Rock_LOD0", 0, 1, -3, 1, 30), ball("Rock_LOD1", 0, 1, -3, 1, 5))), "{}"));
        Profile profile = Profiles.defaults();
        Visibility seen = Visibility.of(Stages.atTheOrigin(scene, Set.of()), profile.playArea(), BakeCache.NONE);
        assertThat(ScreenLods.make(
                                new Reducibles(scene, BakeCache.NONE),
                                seen,
                                profile,
                                profile.of(Platform.MOBILE),
                                50_000)
                        .showsLoss(1, 1))
                .isTrue();
    }

    @Test
    void copiesOfAThingEachHaveTheirOwnLevels() {
        Scene scene = Scene.of(Stream.of("Tree", "Tree_LOD1", "Tree.001", "Tree_LOD1.001", "Bush_LOD0")
                .map(SteeringTest::node)
                .toList());
        assertThat(steer(scene, "{}").lodGroups())
                .containsExactly(new LodGroup(List.of(0, 1)), new LodGroup(List.of(2, 3)));
    }

    @Test
    void aLevelThatAddsAMaterialIsLeftOutWithANote() {
        Scene scene = Scene.of(List.of(
                ball("Tree_LOD0", 0, 0, 0, 1, 10),
                wall("Tree_LOD1", -1, 1, -1, 1, 0, Shapes.plain("billboard", Colour.BLACK))));
        assertThat(Stages.arrange(levelled(steer(scene, "{}")), ModType.COSMETIC)
                        .costs()
                        .lodTriangles()
                        .get(0))
                .isEqualTo(200);
        assertThat(notes.list())
                .anyMatch(note -> note.contains("the baker made its own") && note.contains("Tree_LOD0"));
    }

    @Test
    void aProtectedNodeKeepsEveryTriangleAtEveryLevelAndIsNotCulledOrFitted() {
        Scene scene = Scene.of(List.of(
                wall("wall", -99, 99, -99, 99, -5, GREY),
                ball("Logo", 0, 1, -9, 1, 20),
                ball("lamp", 0, 1, -3, 1, 20)));
        Steering steering = steer(scene, "{'nodes': {'Logo': {'simplify': false}}}");
        ResolvedSpec spec = ResolvedSpec.of(
                ModType.ENVIRONMENT,
                spec("{'player': {'position': [0, 0, 0]}}"),
                steering,
                name -> null,
                Profiles.defaults());
        Stager.Staged staged = Stager.stage(levelled(steering), spec, notes);
        Profile profile = Profiles.defaults();
        Reducibles pieces = new Reducibles(staged.scene(), BakeCache.NONE);
        for (LodChain lods : List.of(
                Lods.make(pieces, profile),
                ScreenLods.make(
                        pieces,
                        Visibility.of(staged, profile.playArea(), BakeCache.NONE),
                        profile,
                        profile.of(Platform.MOBILE),
                        50_000))) {
            Scene fitted = lods.fitted(node -> true, 1, 950).orElseThrow().scene();
            assertThat(IntStream.range(0, 3)
                            .mapToLong(fitted.nodes().get(1).drawing().mesh()::triangles))
                    .containsOnly(800L);
            assertThat(fitted.nodes().get(2).drawing().mesh().triangles(1)).isLessThan(150);
        }
    }

    private Scene levelled(Steering steering) {
        return AuthoredLevels.apply(
                Preparation.prepare(steering.allLevels(), ModType.COSMETIC, "test.glb", notes),
                steering,
                Set.of(),
                notes);
    }

    private Steering steer(Scene scene, String modJson) {
        return Steering.of(scene, List.of(), spec(modJson), "test.glb", notes);
    }

    private ModSpec spec(String modJson) {
        try (Upload upload =
                Upload.open(write(modJson), folder, Profiles.defaults().limits(), new Notes())) {
            return upload.spec();
        }
    }

    private Path write(String modJson) {
        try {
            Path upload = Files.createTempDirectory(folder, "upload");
            Files.writeString(upload.resolve("mod.json"), modJson.replace('\'', '"'));
            return upload;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> drawn(Steering steering) {
        return steering.scene().nodes().stream()
                .filter(node -> node.drawing() != null)
                .map(Node::name)
                .toList();
    }

    private static Node node(String name) {
        return wall(name, 0, 1, 0, 1, 0, GREY);
    }

    private static Node with(String name, String extras) throws IOException {
        return new Node(
                name, Node.NO_PARENT, Transform.IDENTITY, node(name).drawing(), null, Json.MAPPER.readTree(extras));
    }
}
