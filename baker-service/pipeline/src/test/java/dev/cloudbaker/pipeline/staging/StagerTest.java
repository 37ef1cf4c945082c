package dev.cloudbaker.pipeline.staging;

import static dev.cloudbaker.pipeline.fixture.Rooms.box;
import static dev.cloudbaker.pipeline.fixture.Rooms.floor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pack.manifest.Avatar;
import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.Placement;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pack.profile.Viewpoint;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.fixture.Rooms;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.read.intake.ModSpec;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Light;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StagerTest {
    private static final Node HALL = box("hall", new Bounds(-15, 0, -15, 15, 12, 15), true);

    private final Notes notes = new Notes();

    @Test
    void aSymmetricArenaStaysWhereItWasBuilt() {
        List<Node> nodes = new ArrayList<>(List.of(floor("sand", 0, 0, 0, 20)));
        for (int i = 0; i < 10; i++) {
            Vector3f at = Footing.direction(18 + 36f * i).mul(12);
            nodes.add(box("pillar", new Bounds(at.x - 1, 0, at.z - 1, at.x + 1, 8, at.z + 1), false));
        }
        Staging staging = stage(Scene.of(nodes), ModType.ENVIRONMENT);
        assertThat(Placement.of(staging.placement().get(new float[16]))).isEqualTo(Placement.IDENTITY);
        assertThat(staging.inTheWay()).isEmpty();
        assertThat(notes.list()).isEmpty();
    }

    @Test
    void theOriginOnAHallsFloorWinsOverABalconyWithABetterView() {
        Scene scene = Scene.of(List.of(HALL, floor("balcony", 0, 5, 10, 5), Rooms.ball("statue", 0, 7, -5, 2, 30)));
        assertThat(foot(stage(scene, ModType.ENVIRONMENT)).length()).isZero();
    }

    @Test
    void aStageWithoutAFloorAndWithOneDenseStatueKeepsItsPlaceAndSize() {
        Scene scene = Scene.of(List.of(
                Rooms.ball("statue", 4, 1, -7, 0.6f, 60),
                box("left", new Bounds(-9, -2, -60, -8, 9, -4), false),
                box("right", new Bounds(8, -2, -60, 9, 9, -4), false)));
        assertThat(stage(scene, ModType.ENVIRONMENT).placement().equals(new Matrix4f(), 0))
                .isTrue();
    }

    @Test
    void aSkyUnderAFloorlessStageIsNoFloorButAStreetUnderTheOriginIs() {
        Node left = box("left", new Bounds(-9, -3, -60, -8, 9, -4), false);
        Node right = box("right", new Bounds(8, -3, -60, 9, 9, -4), false);
        Node sky = box("sky", new Bounds(-300, -300, -300, 300, 300, 300), true);
        assertThat(foot(stage(Scene.of(List.of(left, right, sky)), ModType.ENVIRONMENT))
                        .length())
                .isZero();
        assertThat(foot(stage(Scene.of(List.of(left, right, floor("street", 0, -3, 0, 70))), ModType.ENVIRONMENT)).y)
                .isCloseTo(-3, within(0.01f));
    }

    @Test
    void longBeamsUnderAWideSkyDoNotMakeAStageCentimetres() {
        Material light = Shapes.plain("beam", new Colour(1, 1, 1, 0.1f))
                .withSurface(Shapes.surface(RenderState.AlphaMode.BLEND));
        Scene scene = Scene.of(List.of(
                box("left", new Bounds(-9, -3, -60, -8, 9, -4), false),
                box("right", new Bounds(8, -3, -60, 9, 9, -4), false),
                Rooms.wall("near beam", -80, 80, 5, 120, -70, light),
                Rooms.wall("far beam", -220, 220, 5, 120, -90, light),
                box("sky", new Bounds(-600, -600, -600, 600, 600, 600), true)));
        assertThat(stage(scene, ModType.ENVIRONMENT).scale()).isEqualTo(1);
    }

    @Test
    void whatAClipGrowsFromNothingIsSizedWhenItIsGrown() {
        Animation grows = new Animation(
                "grow",
                List.of(new Animation.Channel(
                        0, Animation.Target.SCALE, Animation.Interpolation.LINEAR, new float[] {0, 1, 2}, new float[] {
                            0, 0, 0, 1, 1, 1, 0.5f, 0.5f, 0.5f
                        })));
        Scene scene = new Scene(
                List.of(box("flower", new Bounds(-0.2f, 0, -0.2f, 0.2f, 1, 0.2f), false)), List.of(grows), null);
        assertThat(stage(scene, ModType.COSMETIC).scale()).isEqualTo(1);
        assertThat(stage(scene, ModType.SKIN).scale()).isCloseTo(1, within(1e-5f));
    }

    @Test
    void aSwordBesideItsOriginIsGrippedOnItsOwnAxis() {
        Bounds sword = new Bounds(0.13f, -0.2f, -0.02f, 0.17f, 0.9f, 0.02f);
        assertThat(Transforms.place(
                                sword,
                                stage(Scene.of(List.of(box("sword", sword, false))), ModType.SKIN)
                                        .slotPlacements()
                                        .get(SkinSlot.HAND))
                        .centre(0))
                .isCloseTo(0, within(1e-5f));
    }

    @Test
    void aSpawnNodeGivesThePlaceAndTheDirection() {
        Node parent = Node.empty("", Node.NO_PARENT, Transform.at(3, 0, 0));
        Node spawn = Node.empty(
                "PlayerSpawn",
                1,
                new Transform(
                        new Vector3f(1, 0, 5), new Quaternionf().rotationY((float) Math.PI / 2), new Vector3f(7)));
        Matrix4fc placement = stage(Scene.of(List.of(HALL, parent, spawn)), ModType.ENVIRONMENT)
                .placement();
        assertThat(placement.transformPosition(new Vector3f(2, 1, 5)).distance(0, 1, -2))
                .isLessThan(1e-5f);
        assertThat(notes.list())
                .singleElement()
                .asString()
                .contains("moved and turned", "PlayerSpawn", "[4, 0, 5], \"yaw\": 90");
    }

    @Test
    void modJsonWinsOverASpawnNodeAndAYawOfMinus90LooksAlongX() {
        Scene scene = Scene.of(List.of(HALL, Node.empty("PlayerSpawn", Node.NO_PARENT, Transform.at(9, 0, 9))));
        Matrix4fc placement = stage(scene, ModType.ENVIRONMENT, new ModSpec.Player(new Vector3d(2, 1, -4), -90f, 0.5f))
                .placement();
        assertThat(placement.transformPosition(new Vector3f(8, 3, -2)).distance(1, 1, -3))
                .isZero();
    }

    @Test
    void aStatedPositionFollowsAModelThatReadingBroughtToTheOrigin() {
        ModSpec.Player surveyed = new ModSpec.Player(new Vector3d(5_000_002.25, 0, 3), null, null)
                .inAModelMovedBy(new Vector3d(-5_000_000, 0, 0));
        assertThat(foot(stage(Scene.of(List.of(HALL)), ModType.ENVIRONMENT, surveyed))
                        .distance(2.25f, 0, 3))
                .isZero();
        assertThat(notes.list()).singleElement().asString().contains("[5000002.25, 0, 3]");
    }

    @ParameterizedTest
    @ValueSource(floats = {1, 100, 1000})
    void aRoomAwayFromTheOriginIsStoodInWhateverItsUnitsAndSky(float unit) {
        Node room = box("room", new Bounds(90 * unit, 20 * unit, -10 * unit, 110 * unit, 26 * unit, 10 * unit), true);
        Node block = box("block", new Bounds(96 * unit, 20 * unit, -4 * unit, 104 * unit, 23 * unit, 4 * unit), false);
        Node sky = box(
                "sky",
                new Bounds(-5000 * unit, -5000 * unit, -5000 * unit, 5000 * unit, 5000 * unit, 5000 * unit),
                true);
        Staging staging = stage(Scene.of(List.of(room, block, sky)), ModType.ENVIRONMENT);
        Vector3f foot = foot(staging).div(unit).sub(100, 0, 0);
        assertThat(foot.y).isCloseTo(20, within(0.01f));
        assertThat(Math.max(Math.abs(foot.x), Math.abs(foot.z))).isBetween(4.3f, 9.7f);
        assertThat(staging.scale() * unit).isCloseTo(unit == 1000 ? 10 : 1, within(1e-3f));
    }

    @Test
    void whatStandsInTheLanesIsNamedAndFogIsNot() {
        Material fog =
                Shapes.plain("fog", new Colour(1, 1, 1, 0.1f)).withSurface(Shapes.surface(RenderState.AlphaMode.BLEND));
        Scene scene = Scene.of(List.of(
                HALL,
                box("pillar", new Bounds(0.7f, 0, -5, 1.5f, 9, -4), false),
                Rooms.wall("fog", -9, 9, 0, 9, -3, fog)));
        assertThat(stage(scene, ModType.ENVIRONMENT).inTheWay()).containsExactly("pillar", "pillar", "pillar");
    }

    @Test
    void anAvatarInMetresKeepsItsSizeAndOneInCentimetresIsStoodOnItsSpot() {
        assertThat(stage(
                                Scene.of(List.of(box("child", new Bounds(-0.3f, 0, -0.1f, 0.3f, 1, 0.1f), false))),
                                ModType.AVATAR)
                        .placement()
                        .equals(new Matrix4f(), 0))
                .isTrue();
        assertThat(notes.list()).isEmpty();
        Bounds giant = new Bounds(500, 40, 0, 560, 210, 20);
        Bounds placed = Transforms.place(
                giant,
                stage(Scene.of(List.of(box("giant", giant, false))), ModType.AVATAR)
                        .placement());
        assertThat(new float[] {placed.centre(0), placed.minY(), placed.maxY()})
                .containsExactly(new float[] {0, 0, 1.7f}, within(1e-4f));
        assertThat(notes.list()).singleElement().asString().contains("moved and scaled");
    }

    @Test
    void aSwordIsGrippedAtItsOriginAndPointsAheadAtItsOwnSize() {
        Staging staging = stage(
                Scene.of(List.of(box("sword", new Bounds(-0.9f, -0.02f, -0.02f, 0.1f, 0.02f, 0.02f), false))),
                ModType.SKIN);
        assertThat(staging.slotPlacements()
                        .get(SkinSlot.HAND)
                        .transformPosition(new Vector3f(-0.9f, 0, 0))
                        .distance(0, 0, -0.9f))
                .isLessThan(1e-5f);
    }

    @Test
    void aSwordFarFromItsOriginIsGrippedNearOneEndAndSized() {
        Bounds sword = new Bounds(49, 100, -1, 51, 210, 1);
        Bounds held = Transforms.place(
                sword,
                stage(Scene.of(List.of(box("sword", sword, false))), ModType.SKIN)
                        .slotPlacements()
                        .get(SkinSlot.HAND));
        assertThat(new float[] {held.centre(0), held.minZ(), held.maxZ()})
                .containsExactly(new float[] {0, -0.99f, 0.11f}, within(1e-4f));
    }

    @Test
    void aStatedGripHoldsEachHandsPartAlike() {
        Bounds blade = new Bounds(-0.02f, -0.2f, -0.02f, 0.02f, 0.8f, 0.02f);
        for (boolean applied : List.of(false, true)) {
            List<Node> sabers = Stream.of(-0.3f, 0.3f)
                    .map(x -> applied
                            ? box("saber", Transforms.place(blade, new Matrix4f().translation(x, 0, 0)), false)
                            : Node.empty("saber", Node.NO_PARENT, Transform.at(x, 0, 0))
                                    .withDrawing(box("saber", blade, false).drawing()))
                    .toList();
            ResolvedSpec spec = new ResolvedSpec(
                    ModType.SKIN,
                    Set.of(0, 1),
                    Map.of(SkinSlot.LEFT_HAND, 0, SkinSlot.RIGHT_HAND, 1),
                    List.of(),
                    new ModSpec.Player(new Vector3d(-0.3, -0.1, 0), null, null),
                    Viewpoint.FIXED,
                    List.of(),
                    Map.of(),
                    Show.NONE);
            Map<SkinSlot, Matrix4fc> slots =
                    Stager.stage(Scene.of(sabers), spec, notes).staging().slotPlacements();
            assertThat(slots.get(SkinSlot.LEFT_HAND)
                            .transformPosition(new Vector3f(-0.3f, -0.1f, 0))
                            .length())
                    .isLessThan(1e-5f);
            assertThat(slots.get(SkinSlot.RIGHT_HAND)
                            .transformPosition(new Vector3f(0.3f, -0.1f, 0))
                            .length())
                    .isLessThan(1e-5f);
        }
    }

    @Test
    void aTargetFitsTheUnitCubeAndAWallFillsIt() {
        Bounds gem = new Bounds(4, 0, 0, 8, 2, 1);
        ResolvedSpec spec =
                ResolvedSpec.of(ModType.SKIN, Set.of(0), Map.of(SkinSlot.TARGET, 0, SkinSlot.WALL, 0), List.of());
        Map<SkinSlot, Matrix4fc> slots = Stager.stage(Scene.of(List.of(box("gem", gem, false))), spec, notes)
                .staging()
                .slotPlacements();
        assertThat(Transforms.place(gem, slots.get(SkinSlot.TARGET)))
                .isEqualTo(new Bounds(-0.5f, -0.25f, -0.125f, 0.5f, 0.25f, 0.125f));
        assertThat(Transforms.place(gem, slots.get(SkinSlot.WALL)))
                .isEqualTo(new Bounds(-0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f));
    }

    @Test
    void anAvatarPlaysOneClipAndAStageAllThatDoNotFight() {
        Scene scene =
                new Scene(List.of(HALL, HALL), List.of(slide("Attack", 0), slide("Spin", 1), slide("Idle", 0)), null);
        assertThat(stage(scene, ModType.AVATAR).clips()).containsExactly(2);
        assertThat(stage(scene, ModType.ENVIRONMENT).clips()).containsExactly(2, 1);
        assertThat(notes.list()).anyMatch(note -> note.contains("All 3 clips ship") && note.contains("\"Idle\""));
    }

    @Test
    void aClipWithoutANameIsReportedByItsNumberAndALightByTheNodeThatHoldsIt() {
        Node light = new Node(
                "", 1, Transform.IDENTITY, null, new Light(Light.Kind.POINT, Colour.WHITE, 54_000, 0, 0, 0), null);
        List<Node> nodes = List.of(HALL, Node.empty("Lamp", Node.NO_PARENT, Transform.at(0, 3, 0)), light);

        stage(new Scene(nodes, List.of(slide("", 0), slide("", 0)), null), ModType.ENVIRONMENT);

        assertThat(notes.list())
                .anyMatch(note -> note.endsWith("\"clip 0\"."))
                .anyMatch(note -> note.endsWith("strength: \"Lamp\"."));
    }

    @Test
    void aVrmWithoutClipsLowersItsArms() {
        Node arm = box("arm", new Bounds(0, -0.05f, -0.05f, 0.6f, 0.05f, 0.05f), false)
                .moved(Node.NO_PARENT, Transform.at(0.2f, 1.4f, 0));
        Scene scene =
                new Scene(List.of(arm), List.of(), new Avatar(Map.of("leftUpperArm", 0), Map.of(), Map.of(), Map.of()));
        Stager.Staged staged = Stager.stage(scene, ResolvedSpec.of(ModType.AVATAR), notes);
        assertThat(ScenePose.opening(staged.scene(), staged.staging().clips())
                        .world(0)
                        .transformPosition(new Vector3f(0.6f, 0, 0))
                        .y)
                .isLessThan(0.9f);
    }

    @Test
    void lightsInWattsAreDimmedAndMobileLightsTheNearest() {
        List<Node> nodes = new ArrayList<>(List.of(HALL));
        for (int z : new int[] {-14, -2, 12, 4, -6, 8}) {
            nodes.add(new Node(
                    "lamp",
                    Node.NO_PARENT,
                    Transform.at(0, 3, z),
                    null,
                    new Light(Light.Kind.POINT, Colour.WHITE, 54_000, 0, 0, 0),
                    null));
        }
        List<SceneIndex.LitLight> lit = stage(Scene.of(nodes), ModType.ENVIRONMENT)
                .lit(Profiles.defaults().of(Platform.MOBILE));
        assertThat(lit).extracting(SceneIndex.LitLight::node).containsExactly(2, 4, 5, 6);
        assertThat(lit.get(0).intensity()).isCloseTo(81, within(0.1f));
        assertThat(notes.list()).anyMatch(note -> note.contains("white out"));
    }

    @Test
    void aLightKeepsItsReachWhenItsSceneIsScaled() {
        Node lamp = new Node(
                "lamp",
                Node.NO_PARENT,
                Transform.IDENTITY,
                null,
                new Light(Light.Kind.POINT, Colour.WHITE, 8, 10, 0, 0),
                null);
        assertThat(stage(
                                Scene.of(List.of(HALL, lamp)),
                                ModType.ENVIRONMENT,
                                new ModSpec.Player(new Vector3d(), null, 0.5f))
                        .lights())
                .containsExactly(new SceneIndex.LitLight(1, 2, 5));
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 65})
    void aSkinIsToldWhatGodotsPoolsDoNotMove(int joints) {
        Primitive square = Shapes.square(1, Shapes.GREY);
        square = Shapes.with(square, Attribute.JOINTS_0, at -> new float[4]);
        square = Shapes.with(square, Attribute.WEIGHTS_0, at -> new float[] {1, 0, 0, 0});
        List<Node> nodes =
                new ArrayList<>(Collections.nCopies(joints, Node.empty("bone", Node.NO_PARENT, Transform.IDENTITY)));
        Skin skin = new Skin(IntStream.range(0, joints).boxed().toList(), Collections.nCopies(joints, new Matrix4f()));
        Mesh mesh = new Mesh("whip", List.of(square), List.of());
        nodes.add(Shapes.node(
                "whip", Node.NO_PARENT, Transform.IDENTITY, new NodeMesh(mesh, skin, List.of(), List.of())));

        stage(Scene.of(nodes), ModType.SKIN);

        assertThat(notes.list())
                .filteredOn(note -> note.contains("Godot"))
                .hasSize(joints - 64)
                .allMatch(note -> note.startsWith("This skin has 65 joints"));
    }

    private Staging stage(Scene scene, ModType type) {
        return stage(scene, type, ModSpec.Player.UNSTATED);
    }

    private Staging stage(Scene scene, ModType type, ModSpec.Player player) {
        return Stager.stage(
                        scene,
                        new ResolvedSpec(
                                type,
                                Set.of(),
                                Map.of(),
                                List.of(),
                                player,
                                Viewpoint.FIXED,
                                List.of(),
                                Map.of(),
                                Show.NONE),
                        notes)
                .staging();
    }

    private static Vector3f foot(Staging staging) {
        return staging.placement().invert(new Matrix4f()).getTranslation(new Vector3f());
    }

    private static Animation slide(String name, int node) {
        return new Animation(
                name,
                List.of(new Animation.Channel(
                        node,
                        Animation.Target.TRANSLATION,
                        Animation.Interpolation.LINEAR,
                        new float[] {0, 1},
                        new float[] {0, 0, 0, 1, 0, 0})));
    }
}
