package dev.cloudbaker.pipeline.optimise.lod;

import static dev.cloudbaker.pipeline.fixture.Shapes.GREY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Directions;
import dev.cloudbaker.pipeline.geometry.Joining;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.geometry.Triangles;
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
import dev.cloudbaker.pipeline.scene.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LodsTest {
    private final Notes notes = new Notes();

    @Test
    void aFlatShadedMeshReachesBothTargetsAndStatesItsErrors() {
        Primitive ball = only(Shapes.row(Shapes.ball(24, GREY)));
        assertThat(ball.vertices().count()).isGreaterThan(ball.triangles(0));
        assertThat(share(ball, 1)).isBetween(0.47, 0.53);
        assertThat(share(ball, 2)).isBetween(0.17, 0.23);
        assertThat(ball.level(1).error()).isPositive().isLessThan(0.05f * 2);
        assertThat(ball.level(2).error()).isGreaterThan(ball.level(1).error()).isLessThan(0.15f * 2);
        assertThat(notes.list()).noneMatch(note -> note.contains("stops at"));
    }

    @Test
    void aMissedTargetIsReportedWithItsResultAndItsCause() {
        Random random = new Random(1);
        Primitive spikes = Shapes.patch(8, (u, v) -> new Vector3f(u, v, random.nextFloat()), GREY.withName("spikes"));
        Stages.lods(Shapes.row(spikes, Shapes.square(1, Shapes.plain("sign", Colour.WHITE))), notes);
        assertThat(notes.list())
                .anyMatch(note -> note.matches(
                        "LOD1 stops at \\d+% of the triangles \\(\\d+ of 130\\), short of its target of 50%.* m\\."))
                .anyMatch(note -> note.contains("5% of the piece's size") && note.contains("\"spikes\""))
                .anyMatch(note -> note.contains("too small") && note.contains("\"sign\""));
    }

    @Test
    void piecesThatMeetKeepTheirSeamAndNothingElseIsLocked() {
        Shapes.Patch hills = (u, v) -> new Vector3f(u, v, 0.02f * (float) Math.sin(9 * v));
        Primitive tile = Shapes.patch(16, hills, GREY);
        Primitive other = Shapes.patch(16, hills, Shapes.plain("red", new Colour(1, 0, 0, 1)));
        Scene scene = Stages.lods(
                        Scene.of(List.of(
                                Shapes.node("left", Transform.IDENTITY, tile),
                                Shapes.node("right", Transform.at(1, 0, 0), other))),
                        notes)
                .scene();
        assertThat(used(scene.primitives().get(0), 2, point -> point.x == 1)).hasSize(17);
        assertThat(used(scene.primitives().get(1), 2, point -> point.x == 0)).hasSize(17);
        assertThat(used(scene.primitives().get(0), 2, point -> point.y == 0)).hasSizeLessThan(17);
    }

    @Test
    void noTriangleSpansTheFoldOfAMirroredTexture() {
        Primitive mirrored = Shapes.with(
                Shapes.square(
                        16, Shapes.textured("face", Shapes.image("face", 256, (x, y) -> (x * y * 7919) << 8 | 0xFF))),
                Attribute.TEXCOORD_0,
                point -> new float[] {Math.abs(2 * point.x - 1), point.y});
        Primitive reduced = Stages.lods(Shapes.row(mirrored), notes)
                .fitted(node -> true, 2, 8)
                .orElseThrow()
                .scene()
                .primitives()
                .get(0);
        int[] indices = reduced.level(2).indices();
        assertThat(reduced.vertices().count()).isEqualTo(17 * 17 + 17);
        for (int at = 0; at < indices.length; at += 3) {
            double[] xs = Arrays.stream(indices, at, at + 3)
                    .mapToDouble(index -> Shapes.position(reduced, index).x - 0.5)
                    .sorted()
                    .toArray();
            assertThat(xs[0] * xs[2]).isGreaterThanOrEqualTo(-0.0);
        }
    }

    @Test
    void levelsUseOnlyTheSourcesOwnVerticesWithTheirNormalsAndUvs() {
        Scene source = Shapes.row(Shapes.smoothBall(32, Shapes.textured("globe", Shapes.gradient("globe", 64, 0))));
        Primitive ball = only(source);
        for (int index : ball.level(2).indices()) {
            assertThat(Directions.read(ball.vertices().get(Attribute.NORMAL), 3 * index, new Vector3f())
                            .distance(Shapes.position(ball, index)))
                    .isLessThan(1e-5f);
        }
        assertThat(Stages.difference(source, Shapes.row(ball), 2)).isLessThan(0.04);
    }

    @Test
    void aSkinnedLevelStillBendsAndItsMorphTargetFollowsItsVertices() {
        // At rest the strip is flat, so only the weights and the target tell the simplifier where detail matters.
        Primitive strip = Shapes.with(Shapes.square(24, GREY), Attribute.JOINTS_0, point -> new float[] {0, 1, 0, 0});
        strip = Shapes.with(strip, Attribute.WEIGHTS_0, point -> {
            float upper = Math.max(0, Math.min(1, (point.y - 0.4f) * 5));
            return new float[] {1 - upper, upper, 0, 0};
        });
        Function<Vector3f, float[]> bump =
                point -> new float[] {0, 0, Math.max(0, 0.1f - point.distance(0.25f, 0.2f, 0))};
        strip = strip.withVertices(
                strip.vertices().withTargets(List.of(new MorphTarget(Shapes.perVertex(strip, 3, bump), null))));
        Skin skin = new Skin(List.of(0, 1), List.of(new Matrix4f(), new Matrix4f().translation(0, -0.5f, 0)));
        Animation bend = new Animation(
                "bend",
                List.of(new Animation.Channel(
                        1, Animation.Target.ROTATION, Animation.Interpolation.STEP, new float[] {0}, new float[] {
                            0.7071f, 0, 0, 0.7071f
                        })));
        NodeMesh drawing = new NodeMesh(new Mesh("arm", List.of(strip), List.of("bump")), skin, List.of(1f), List.of());
        Scene source = new Scene(
                List.of(
                        Node.empty("root", -1, Transform.IDENTITY),
                        Node.empty("elbow", 0, Transform.at(0, 0.5f, 0)),
                        Shapes.node("arm", -1, Transform.IDENTITY, drawing)),
                List.of(bend),
                null);

        Scene result = Stages.lods(source, notes).scene();
        Primitive arm = result.primitives().get(0);
        assertThat(share(arm, 2)).isBetween(0.17, 0.23);
        assertThat(arm.vertices().targets().get(0).positions()).containsExactly(Shapes.perVertex(arm, 3, bump));
        float[] bent = Stages.pose(result, bend, 0).positions(2, arm);
        assertThat(Triangles.area(bent, arm.level(2).indices()))
                .isCloseTo(Triangles.area(bent, arm.indices()), within(0.01));
        assertThat(used(arm, 2, point -> bump.apply(point)[2] > 0.07f)).isNotEmpty();
    }

    @Test
    void foliageKeepsMostOfItsAreaAndNoLevelIsEmpty() {
        Material leaf = Shapes.textured("leaf", Shapes.image("leaf", 8, (x, y) -> 0x00FF0000 | x * 32))
                .withSurface(Shapes.surface(RenderState.AlphaMode.MASK));
        Random random = new Random(2);
        List<Primitive> cards = Stream.generate(() -> Transforms.place(
                        Shapes.square(1, leaf),
                        new Matrix4f()
                                .translation(50 * random.nextFloat(), 0, 50 * random.nextFloat())
                                .rotateY(6 * random.nextFloat())))
                .limit(200)
                .toList();
        Primitive grass = only(Shapes.row(Joining.join(cards)));
        assertThat(Triangles.area(grass.vertices().positions(), grass.level(1).indices()))
                .isGreaterThan(200 * 0.8);
        assertThat(Triangles.area(grass.vertices().positions(), grass.level(2).indices()))
                .isGreaterThan(200 * 0.4);
        assertThat(share(grass, 2)).isLessThan(0.6);
        assertThat(only(Shapes.row(Shapes.square(1, leaf))).triangles(2)).isEqualTo(2);
    }

    @Test
    void aSpotOfVertexColourOnAFlatSurfaceSurvives() {
        Vector3f spot = new Vector3f(0.25f, 0.5f, 0);
        Primitive painted = only(Shapes.row(Shapes.with(Shapes.square(16, GREY), Attribute.COLOR_0, point ->
                new float[] {1, point.equals(spot) ? 0 : 1, 1, 1})));
        assertThat(share(painted, 2)).isLessThan(0.23);
        assertThat(used(painted, 2, point -> point.distance(spot) < 0.07f)).hasSize(5);
    }

    @Test
    void piecesThatCanGiveMoreMakeUpForThoseThatCannot() {
        Random random = new Random(3);
        Primitive spikes = Shapes.patch(12, (u, v) -> new Vector3f(u, v, random.nextFloat()), GREY);
        Scene scene = Stages.lods(Shapes.row(spikes, Shapes.smoothBall(24, GREY)), notes)
                .scene();
        assertThat(share(scene.primitives().get(0), 1)).isGreaterThan(0.8);
        assertThat(scene.primitives().stream()
                                .mapToInt(primitive -> primitive.triangles(1))
                                .sum()
                        / 1440.0)
                .isBetween(0.47, 0.53);
    }

    @Test
    void theLooseTilesOfAWideFloorLeaveNoHoles() {
        List<Primitive> tiles = IntStream.range(0, 400)
                .mapToObj(i -> Transforms.place(
                        Shapes.square(1, GREY), new Matrix4f().translation(i % 40 * 1.01f, (i - i % 40) / 39f, 0)))
                .toList();
        assertThat(share(only(Shapes.row(Joining.join(tiles))), 2)).isEqualTo(1);
    }

    @Test
    void aLevelsErrorCoversEveryVertexOfTheSource() {
        // A flat star: cutting off a point moves nothing out of its plane.
        Primitive star = only(Shapes.row(Shapes.patch(
                32,
                (u, v) -> new Vector3f(0, (0.2f + v) * (1 + 0.3f * (float) Math.sin(10 * Math.PI * u)), 0)
                        .rotateZ(-2 * (float) Math.PI * (u % 1)),
                GREY.withSurface(new RenderState(RenderState.AlphaMode.OPAQUE, 0, true, false)))));
        int[] level = star.level(2).indices();
        for (int vertex = 0; vertex < star.vertices().count(); vertex++) {
            Vector3f point = Shapes.position(star, vertex);
            double nearest = IntStream.range(0, level.length / 3)
                    .mapToDouble(triangle -> {
                        Vector3f closest = new Vector3f();
                        org.joml.Intersectionf.findClosestPointOnTriangle(
                                Shapes.position(star, level[3 * triangle]),
                                Shapes.position(star, level[3 * triangle + 1]),
                                Shapes.position(star, level[3 * triangle + 2]),
                                point,
                                closest);
                        return closest.distance(point);
                    })
                    .filter(Double::isFinite)
                    .min()
                    .orElseThrow();
            assertThat(nearest).isLessThanOrEqualTo(star.level(2).error() + 1e-4);
        }
    }

    @Test
    void theFacesOfAVoxelWallKeepTheirOwnTiles() {
        Material bricks = Shapes.textured(
                "bricks", Shapes.image("bricks", 16, (x, y) -> (x * y * 7919 + x * 104729) << 8 | 0xFF));
        Primitive wall = only(Shapes.row(Joining.join(IntStream.range(0, 1600)
                .mapToObj(i -> Transforms.place(
                        Shapes.square(1, bricks), new Matrix4f().translation(i % 40, Math.floorDiv(i, 40), 0)))
                .toList())));
        float[] uvs = wall.vertices().get(Attribute.TEXCOORD_0);
        assertThat(Triangles.uvArea(uvs, wall.level(1).indices())).isCloseTo(1600, within(16.0));
    }

    private Primitive only(Scene scene) {
        return Stages.lods(scene, notes).scene().primitives().get(0);
    }

    private static double share(Primitive primitive, int lod) {
        return (double) primitive.triangles(lod) / primitive.triangles(0);
    }

    private static Set<Vector3f> used(Primitive primitive, int lod, Predicate<Vector3f> where) {
        return Arrays.stream(primitive.level(lod).indices())
                .mapToObj(index -> Shapes.position(primitive, index))
                .filter(where)
                .collect(Collectors.toSet());
    }
}
