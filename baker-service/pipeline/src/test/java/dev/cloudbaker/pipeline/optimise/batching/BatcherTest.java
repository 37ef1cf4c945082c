package dev.cloudbaker.pipeline.optimise.batching;

import static dev.cloudbaker.pipeline.fixture.Shapes.GREY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.cloudbaker.pack.manifest.Avatar;
import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Directions;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.geometry.Triangles;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class BatcherTest {
    private static final Material BUMPY =
            GREY.withTextures(Map.of(TextureSlot.NORMAL, Texture.of(Shapes.image("flat", 8, (x, y) -> 0x8080FFFF))));
    private static final Material GLASS =
            Shapes.plain("glass", new Colour(1, 1, 1, 0.5f)).withSurface(Shapes.surface(RenderState.AlphaMode.BLEND));

    @Test
    void aMirroredCopyStillFacesOutwardsAndLeavesTheOtherAlone() {
        NodeMesh shared = NodeMesh.of(new Mesh("tile", List.of(Shapes.square(1, BUMPY)), List.of()));
        Scene scene = Scene.of(List.of(
                Shapes.node("plain", -1, Transform.IDENTITY, shared),
                Shapes.node("mirrored", -1, scaled(-1, -1, 1, 1), shared)));
        Primitive merged = Stages.unrounded(Stages.arrange(scene, ModType.ENVIRONMENT))
                .primitives()
                .get(0);
        assertThat(merged.triangles(0)).isEqualTo(4);
        for (int at = 0; at < merged.indices().length; at += 3) {
            int vertex = merged.indices()[at];
            float sign = Shapes.position(merged, vertex).x < 0 ? -1 : 1;
            assertThat(Triangles.cross(merged.vertices().positions(), merged.indices(), at, new Vector3f()).z)
                    .isPositive();
            assertThat(Arrays.copyOfRange(merged.vertices().get(Attribute.TANGENT), 4 * vertex, 4 * vertex + 4))
                    .containsExactly(new float[] {sign, 0, 0, sign}, within(1e-5f));
        }
    }

    @Test
    void heavyRepeatsAreStoredOnceWithMirroredOnesApart() {
        NodeMesh rock = NodeMesh.of(new Mesh("rock", List.of(Shapes.smoothBall(24, GREY)), List.of()));
        Scene scene = Scene.of(IntStream.range(0, 12)
                .mapToObj(i -> Shapes.node("rock" + i, -1, scaled(3 * i, i % 2 == 0 ? 1 : -1, 2, 1), rock))
                .toList());
        Scene result = Stages.unrounded(Stages.arrange(scene, ModType.ENVIRONMENT));
        assertThat(result.drawings()).hasSize(2).allSatisfy(drawing -> {
            assertThat(drawing.instances()).hasSize(6).noneMatch(instance -> Transforms.mirrors(instance.matrix()));
            assertThat(drawing.mesh().triangles(0)).isEqualTo(1152);
        });
        assertThat(Stages.difference(scene, result, 0)).isLessThan(0.002);
    }

    @Test
    void unevenScaleKeepsNormalsSquareToTheSurfaceAndTangentsInIt() {
        Primitive slope = Shapes.patch(1, (u, v) -> new Vector3f(u, v, u), BUMPY);
        Scene scene = Scene.of(
                List.of(Shapes.node("a", scaled(0, 4, 1, 1), slope), Shapes.node("b", scaled(9, 1, 1, 3), slope)));
        Primitive merged = Stages.unrounded(Stages.arrange(scene, ModType.ENVIRONMENT))
                .primitives()
                .get(0);
        for (int at = 0; at < merged.indices().length; at += 3) {
            Vector3f face = Triangles.cross(merged.vertices().positions(), merged.indices(), at, new Vector3f())
                    .normalize();
            assertThat(Directions.read(
                                    merged.vertices().get(Attribute.NORMAL), 3 * merged.indices()[at], new Vector3f())
                            .dot(face))
                    .isCloseTo(1, within(1e-5f));
            assertThat(Directions.read(
                                    merged.vertices().get(Attribute.TANGENT), 4 * merged.indices()[at], new Vector3f())
                            .dot(face))
                    .isCloseTo(0, within(1e-5f));
        }
    }

    @Test
    void meshesMergeUnderAnAnimatedNodeAndNeverAcrossIt() {
        NodeMesh tile = NodeMesh.of(new Mesh("tile", List.of(Shapes.square(1, GREY)), List.of()));
        Scene scene = new Scene(
                List.of(
                        Shapes.node("floor", -1, Transform.IDENTITY, tile),
                        Node.empty("fan", -1, Transform.at(0, 3, 0)),
                        Shapes.node("blade1", 1, Transform.at(1, 0, 0), tile),
                        Shapes.node("blade2", 1, Transform.at(-2, 0, 0), tile)),
                List.of(turning(1)),
                null);
        PlatformScene result = Stages.arrange(scene, ModType.ENVIRONMENT);
        assertThat(result.costs().drawCalls()).isEqualTo(2);
        assertThat(result.notes()).anyMatch(note -> note.contains("an animation moves") && note.contains("\"fan\""));
        assertSameInMidAnimation(scene, Stages.unrounded(result));
    }

    @Test
    void keysThatHoldAPropStillDoNotKeepItFromMerging() {
        Scene props = Shapes.row(Shapes.square(1, GREY), Shapes.square(1, GREY), Shapes.square(1, GREY));
        Stream<Animation.Channel> baked = IntStream.range(0, 3)
                .mapToObj(node -> new Animation.Channel(
                        node,
                        Animation.Target.TRANSLATION,
                        Animation.Interpolation.LINEAR,
                        new float[] {0, 1},
                        new float[] {2.5f * node, 0, 0, 2.5f * node, 0, 0}));
        Scene scene = new Scene(
                props.nodes(),
                List.of(new Animation(
                        "all",
                        Stream.concat(baked, turning(2).channels().stream()).toList())),
                null);
        PlatformScene result = Stages.arrange(scene, ModType.ENVIRONMENT);
        assertThat(result.costs().drawCalls()).isEqualTo(2);
        assertSameInMidAnimation(scene, Stages.unrounded(result));
    }

    @Test
    void copiesUnderSeveralMovingNodesAreStoredOnce() {
        NodeMesh fan = NodeMesh.of(new Mesh(
                "fan",
                List.of(Shapes.square(1, GREY), Shapes.smoothBall(6, Shapes.plain("hub", Colour.WHITE))),
                List.of()));
        Scene scene = new Scene(
                IntStream.range(0, 4)
                        .mapToObj(i -> Shapes.node("fan" + i, -1, Transform.at(3 * i, 0, 0), fan))
                        .toList(),
                IntStream.range(0, 4).mapToObj(BatcherTest::turning).toList(),
                null);
        Scene result = Stages.unrounded(Stages.arrange(scene, ModType.ENVIRONMENT));
        assertThat(result.drawings()).hasSize(4);
        assertThat(result.primitives()).hasSize(1);
    }

    @Test
    void markersExtrasAndKeptNodesSurvive() {
        Primitive tile = Shapes.square(1, GREY);
        JsonNode extras = JsonNodeFactory.instance.objectNode().put("score", 5);
        Scene scene = Scene.of(List.of(
                Shapes.node("wall", Transform.IDENTITY, tile),
                Shapes.node("door", Transform.at(2, 0, 0), tile),
                Node.empty("spawn", 0, Transform.at(1, 2, 3)),
                new Node(
                        "coin",
                        -1,
                        Transform.at(4, 0, 0),
                        Shapes.node("coin", Transform.IDENTITY, tile).drawing(),
                        null,
                        extras),
                Shapes.node("rubble", Transform.at(6, 0, 0), tile)));
        PlatformScene result =
                Stages.arrange(scene, ResolvedSpec.of(ModType.ENVIRONMENT, Set.of(1), Map.of(), List.of()), "{}");
        List<Node> nodes = Stages.unrounded(result).nodes();
        Map<Integer, Integer> survivors = result.batched().survivors();
        assertThat(result.costs().drawCalls()).isEqualTo(2);
        assertThat(nodes.stream()
                        .filter(node -> node.parent() == survivors.get(1))
                        .map(node -> node.drawing().mesh().triangles(0)))
                .containsExactly(2L);
        assertThat(Stages.unrounded(result)
                        .worldMatrices()
                        .get(survivors.get(2))
                        .getTranslation(new Vector3f()))
                .isEqualTo(new Vector3f(1, 2, 3));
        assertThat(nodes.get(survivors.get(3)).extras()).isEqualTo(extras);
        assertThat(result.notes()).anyMatch(note -> note.contains("merged away") && note.contains("\"rubble\""));
    }

    @Test
    void blendedMeshesMergeOnlyWhenTheBudgetNeedsIt() {
        Scene panes = Shapes.row(
                Stream.generate(() -> Shapes.square(1, GLASS)).limit(6).toArray(Primitive[]::new));
        PlatformScene roomy = Stages.arrange(panes, ModType.ENVIRONMENT);
        assertThat(roomy.costs().drawCalls()).isEqualTo(6);
        assertThat(roomy.notes()).anyMatch(note -> note.startsWith(Batcher.BLENDED_APART));
        PlatformScene tight =
                Stages.arrange(panes, ResolvedSpec.of(ModType.ENVIRONMENT), "{'budgets': {'draw-calls': 6}}");
        assertThat(tight.costs().drawCalls()).isEqualTo(1);
        assertThat(tight.notes()).anyMatch(note -> note.startsWith(Batcher.BLENDED_MERGED));
    }

    @Test
    void staticGeometryIsCutIntoCellsThatDoNotOverlap() {
        Scene street = Shapes.row(IntStream.range(0, 12)
                .mapToObj(i -> Shapes.smoothBall(30 + i, GREY))
                .toArray(Primitive[]::new));
        Scene result = Stages.unrounded(Stages.arrange(street, ModType.ENVIRONMENT));
        List<Bounds> cells = result.meshes().stream().map(Mesh::bounds).toList();
        assertThat(cells).hasSize(3);
        assertThat(cells.get(0).maxX()).isLessThan(cells.get(1).minX());
        assertThat(cells.get(1).maxX()).isLessThan(cells.get(2).minX());
        assertThat(Stages.corners(ScenePose.rest(result))).hasSameSizeAs(Stages.corners(ScenePose.rest(street)));
    }

    @Test
    void anAvatarsSkinsAndRigidPartsBecomeOneDrawAndOnlyItsFaceMorphs() {
        Matrix4f quantised = new Matrix4f().translation(3, 0, 0).scale(0.5f);
        Matrix4fc elbowBind = new Matrix4f().translation(0, -1, 0);
        Skin whole = new Skin(List.of(0, 1), List.of(new Matrix4f(), elbowBind));
        Skin elbowAlone = new Skin(List.of(1), List.of(new Matrix4f(elbowBind).mul(quantised)));
        Primitive face = weighted(0);
        face = face.withVertices(face.vertices()
                .withTargets(List.of(new MorphTarget(
                        Shapes.perVertex(face, 3, point -> new float[] {0, 0, point.x}), null))));
        Animation.Channel smile = new Animation.Channel(
                5, Animation.Target.WEIGHTS, Animation.Interpolation.LINEAR, new float[] {0, 1}, new float[] {0, 1});
        Scene scene = new Scene(
                List.of(
                        Node.empty("hips", -1, Transform.IDENTITY),
                        Node.empty("elbow", 0, Transform.at(0, 1, 0)),
                        skinned("body", weighted(1), whole),
                        skinned("glove", weighted(0), elbowAlone),
                        Shapes.node(
                                "sword",
                                1,
                                scaled(2, -1, 2, 1),
                                NodeMesh.of(new Mesh("sword", List.of(Shapes.square(2, GREY)), List.of()))),
                        Shapes.node(
                                "face",
                                -1,
                                Transform.IDENTITY,
                                new NodeMesh(
                                        new Mesh("face", List.of(face), List.of("smile")),
                                        whole,
                                        List.of(0f),
                                        List.of()))),
                List.of(new Animation("wave", List.of(turning(1).channels().get(0), smile))),
                new Avatar(
                        Map.of("hips", 0),
                        Map.of("happy", List.of(new Avatar.MorphBind(5, 0, 1))),
                        Map.of(),
                        Map.of()));

        Scene result = Stages.unrounded(Stages.arrange(scene, ModType.AVATAR));
        assertThat(result.primitives().stream()
                        .map(primitive -> List.of(
                                primitive.triangles(0),
                                primitive.vertices().targets().size())))
                .containsExactlyInAnyOrder(List.of(8, 1), List.of(24, 0));
        assertThat(result.nodes()
                        .get(result.avatar().expressions().get("happy").get(0).node())
                        .drawing()
                        .mesh()
                        .targetNames())
                .containsExactly("smile");
        assertSameInMidAnimation(scene, result);
    }

    @Test
    void skinsBoundInDifferentPosesStayApart() {
        Skin one = new Skin(List.of(0, 1), List.of(new Matrix4f(), new Matrix4f()));
        Skin other = new Skin(List.of(0, 1), List.of(new Matrix4f(), new Matrix4f().translation(0, -1, 0)));
        Scene scene = new Scene(
                List.of(
                        Node.empty("hips", -1, Transform.IDENTITY),
                        Node.empty("elbow", 0, Transform.at(0, 1, 0)),
                        skinned("body", weighted(1), one),
                        skinned("coat", weighted(1), other)),
                List.of(turning(1)),
                null);
        PlatformScene result = Stages.arrange(scene, ModType.AVATAR);
        assertThat(result.notes()).anyMatch(note -> note.contains("bind pose") && note.contains("\"coat\""));
        assertSameInMidAnimation(scene, Stages.unrounded(result));
    }

    private static void assertSameInMidAnimation(Scene before, Scene after) {
        List<Vector3f> expected =
                Stages.corners(Stages.pose(before, before.animations().get(0), 0.5f));
        assertThat(Stages.farthest(
                        expected,
                        Stages.corners(Stages.pose(after, after.animations().get(0), 0.5f)),
                        0.1f))
                .isLessThan(1e-5);
        assertThat(Stages.farthest(expected, Stages.corners(ScenePose.rest(after)), 0.1f))
                .isGreaterThan(0.05);
    }

    private static Primitive weighted(int joint) {
        Primitive bound =
                Shapes.with(Shapes.square(2, GREY), Attribute.JOINTS_0, point -> new float[] {joint, 0, 0, 0});
        return Shapes.with(
                bound, Attribute.WEIGHTS_0, point -> new float[] {0.5f + point.y / 2, 0.5f - point.y / 2, 0, 0});
    }

    private static Node skinned(String name, Primitive primitive, Skin skin) {
        return Shapes.node(
                name,
                -1,
                Transform.IDENTITY,
                new NodeMesh(new Mesh(name, List.of(primitive), List.of()), skin, List.of(), List.of()));
    }

    private static Animation turning(int node) {
        return new Animation(
                "turn",
                List.of(new Animation.Channel(
                        node,
                        Animation.Target.ROTATION,
                        Animation.Interpolation.LINEAR,
                        new float[] {0, 1},
                        new float[] {0, 0, 0, 1, 0, 0, 1, 0})));
    }

    private static Transform scaled(float x, float scaleX, float scaleY, float scaleZ) {
        return new Transform(new Vector3f(x, 0, 0), new Quaternionf(), new Vector3f(scaleX, scaleY, scaleZ));
    }
}
