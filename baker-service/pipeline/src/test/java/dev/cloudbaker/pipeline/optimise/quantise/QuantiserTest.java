package dev.cloudbaker.pipeline.optimise.quantise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Directions;
import dev.cloudbaker.pipeline.geometry.Encoding;
import dev.cloudbaker.pipeline.optimise.lod.OpenEdges;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Sampler;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.scene.UvTransform;
import dev.cloudbaker.pipeline.scene.Vertices;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantiserTest {
    private static final Material GLOSSY =
            Shapes.GREY.withFactors(new Factors(Colour.WHITE, 1, 0.1f, Colour.BLACK, 1, 1));

    @ParameterizedTest
    @EnumSource(names = {"COSMETIC", "ENVIRONMENT"})
    void twoPrimitivesOfDifferentSizesStillMeetExactly(ModType type) {
        Primitive large = Shapes.patch(20, (u, v) -> hill(-7.3f * u, v), Shapes.GREY);
        Primitive small = Shapes.patch(20, (u, v) -> hill(0.11f * u, v), GLOSSY);

        Scene result = quantise(type, large, small);

        Set<Vector3f> shared = points(result.primitives().get(0));
        shared.retainAll(points(result.primitives().get(1)));
        assertThat(shared).hasSize(21);
        assertThat(points(result.primitives().get(0))).isNotEqualTo(points(large));
        assertThat(farthest(result.primitives().get(0), large))
                .isLessThan(type == ModType.COSMETIC ? 7.5 / 12_000 : 1e-3);
    }

    @ParameterizedTest
    @ValueSource(floats = {1, 300})
    void anEnvironmentErrsByUnderAMillimetreWhateverItsUnitsAndFarLessOnItsOpenEdges(float scale) {
        Primitive ground = Shapes.patch(30, (u, v) -> hill(9 * u, 9 * v).div(scale), Shapes.GREY);
        Transform local = new Transform(new Vector3f(), new Quaternionf(), new Vector3f(scale));

        Primitive result = quantise(Scene.of(List.of(Shapes.node("ground", local, ground))), ModType.ENVIRONMENT)
                .primitives()
                .get(0);

        assertThat(farthest(result, ground) * scale).isBetween(1e-4, 1e-3);
        List<Vector3f> edge = edgeOf(ground);
        assertThat(edge).hasSize(120);
        assertThat(Stages.farthest(edge, edgeOf(result), 1) * scale).isLessThan(6e-5);
    }

    @Test
    void aDecalAFifthOfAMillimetreFromAWallStaysInFrontOfIt() {
        Primitive wall = Shapes.patch(4, (u, v) -> new Vector3f(8 * u, 8 * v, 0.0006f), Shapes.GREY);
        Material glass = Shapes.GREY.withSurface(Shapes.surface(RenderState.AlphaMode.BLEND));
        Primitive decal = Shapes.patch(1, (u, v) -> new Vector3f(7 * u, 0.02f * v, 0.0008f), glass);

        List<Primitive> result = quantise(ModType.ENVIRONMENT, wall, decal).primitives();

        assertThat(Bounds.of(result.get(1).vertices().positions()).minZ()
                        - Bounds.of(result.get(0).vertices().positions()).maxZ())
                .isGreaterThan(1e-4f);
    }

    @Test
    void keysCountAsGeometryMemory() {
        Random random = new Random(1);
        Scene still = Scene.of(List.of(Shapes.node("ball", Transform.IDENTITY, Shapes.ball(4, GLOSSY))));
        Animation shake = clip(0, Animation.Target.TRANSLATION, 1000, key -> new float[] {random.nextFloat(), 0, 0});
        ResolvedSpec spec = ResolvedSpec.of(ModType.COSMETIC);
        String budget = "{'budgets': {'geometry-memory': 15000}}";

        assertThat(Stages.arrange(still, spec, budget).keeps(Rule.GEOMETRY_MEMORY))
                .isTrue();
        assertThat(Stages.arrange(new Scene(still.nodes(), List.of(shake), null), spec, budget)
                        .keeps(Rule.GEOMETRY_MEMORY))
                .isFalse();
    }

    @Test
    void whatAClipGrowsFromAlmostNothingKeepsItsShape() {
        Primitive ball = Shapes.smoothBall(12, Shapes.GREY);
        Transform tiny = new Transform(new Vector3f(), new Quaternionf(), new Vector3f(1e-4f));
        Animation grow = clip(0, Animation.Target.SCALE, 2, key -> new float[] {9 * key, 9 * key, 9 * key});
        Scene scene = new Scene(
                List.of(Shapes.node("bud", tiny, ball), Shapes.node("pot", Transform.IDENTITY, Shapes.ball(4, GLOSSY))),
                List.of(grow),
                null);

        assertThat(farthest(quantise(scene, ModType.COSMETIC).primitives().get(0), ball))
                .isLessThan(2e-4);
    }

    @ParameterizedTest
    @CsvSource({"64, 1", "4096, 1", "1024, 37.5"})
    void aUvErrsByAnEighthOfATexelAtMost(int side, float tiles) {
        Material material = Shapes.textured("wall", Shapes.image("wall", side, (x, y) -> 0xFF));
        Primitive wall = Shapes.with(Shapes.square(16, material), Attribute.TEXCOORD_0, at ->
                new float[] {0.97f * tiles * at.x, 0.93f * at.y});

        Vertices result =
                quantise(ModType.ENVIRONMENT, wall).primitives().get(0).vertices();

        float[] uvs = result.get(Attribute.TEXCOORD_0);
        for (int vertex = 0; vertex < result.count(); vertex++) {
            assertThat(uvs[2 * vertex])
                    .isCloseTo(0.97f * tiles * result.positions()[3 * vertex], within(0.13f / Math.max(1024, side)));
        }
        assertThat(Encoding.of(Attribute.TEXCOORD_0, uvs)).isEqualTo(tiles == 1 ? Encoding.UNORM16 : Encoding.FLOAT);
    }

    @Test
    void pixelArtKeepsItsUvs() {
        Texture blocks = new Texture(
                Shapes.gradient("blocks", 16, 0),
                0,
                UvTransform.IDENTITY,
                new Sampler(Sampler.Wrap.REPEAT, Sampler.Wrap.REPEAT, true, Sampler.ALL_LEVELS));
        Primitive face = Shapes.with(
                Shapes.square(1, Shapes.GREY.withTextures(Map.of(TextureSlot.BASE_COLOUR, blocks))),
                Attribute.TEXCOORD_0,
                at -> new float[] {0.75f, 0.75f});

        assertThat(quantise(ModType.ENVIRONMENT, face)
                        .primitives()
                        .get(0)
                        .vertices()
                        .get(Attribute.TEXCOORD_0))
                .containsOnly(0.75f);
    }

    @Test
    void aGentleGlossyCurveKeepsEveryStepOfItsNormals() {
        Function<Material, Long> distinctNormals = material -> {
            Primitive bonnet = Shapes.with(Shapes.square(32, material), Attribute.NORMAL, at -> {
                Vector3f normal = new Vector3f(0.1f * at.x, 0, 1).normalize();
                return new float[] {normal.x, normal.y, normal.z};
            });
            float[] normals = quantise(ModType.COSMETIC, bonnet)
                    .primitives()
                    .get(0)
                    .vertices()
                    .get(Attribute.NORMAL);
            return IntStream.range(0, normals.length / 3)
                    .mapToDouble(vertex -> normals[3 * vertex])
                    .distinct()
                    .count();
        };

        assertThat(distinctNormals.apply(GLOSSY)).isEqualTo(33);
        assertThat(distinctNormals.apply(Shapes.GREY)).isLessThan(15);
    }

    @ParameterizedTest
    @CsvSource({"16, 0.4", "80, 3.4"})
    void directionsStayWithinTheirAngles(int cells, double tangentDegrees) {
        Primitive ball = Shapes.with(
                Shapes.smoothBall(cells, Shapes.GREY), Attribute.TANGENT, at -> new float[] {at.y, at.z, at.x, -1});

        Primitive result = quantise(ModType.COSMETIC, ball).primitives().get(0);

        for (int vertex = 0; vertex < result.vertices().count(); vertex++) {
            Vector3f at = Shapes.position(result, vertex);
            float[] tangents = result.vertices().get(Attribute.TANGENT);
            Vector3f normal = Directions.read(result.vertices().get(Attribute.NORMAL), 3 * vertex, new Vector3f());
            assertThat(Math.toDegrees(normal.angle(at))).isLessThan(0.4);
            assertThat(Math.toDegrees(Directions.read(tangents, 4 * vertex, new Vector3f())
                            .angle(new Vector3f(at.y, at.z, at.x))))
                    .isLessThan(tangentDegrees);
            assertThat(tangents[4 * vertex + 3]).isEqualTo(-1);
        }
    }

    @Test
    void weightsAreBytesThatSumToOneAndFollowTheirJoints() {
        Primitive skinned = Shapes.with(
                Shapes.with(Shapes.square(1, Shapes.GREY), Attribute.JOINTS_0, at -> new float[] {4, 5, 6, 7}),
                Attribute.WEIGHTS_0,
                at -> new float[] {0.0005f, 0.333f, 0.5665f, 0.1f});

        Vertices result = quantise(ModType.AVATAR, skinned).primitives().get(0).vertices();

        assertThat(result.get(Attribute.JOINTS_0)).startsWith(6, 5, 7, 0);
        assertThat(result.get(Attribute.WEIGHTS_0)).startsWith(144 / 255f, 85 / 255f, 26 / 255f, 0);
    }

    @Test
    void aClipLosesOnlyTheKeysThatInterpolationGivesBack() {
        Random random = new Random(1);
        List<Animation> clips = List.of(
                clip(0, Animation.Target.TRANSLATION, 61, key -> new float[] {1, 2, 3}),
                clip(0, Animation.Target.TRANSLATION, 61, key -> new float[] {Math.abs(key - 20) / 30f, 0, 0}),
                clip(0, Animation.Target.ROTATION, 61, key -> turn(key * 0.15f)),
                clip(0, Animation.Target.ROTATION, 61, key -> turn(random.nextFloat())));
        Scene scene = new Scene(List.of(Shapes.node("ball", Transform.IDENTITY, Shapes.ball(4, GLOSSY))), clips, null);

        Scene result = quantise(scene, ModType.COSMETIC);

        List<Animation.Channel> channels =
                result.animations().stream().map(clip -> clip.channels().get(0)).toList();
        assertThat(channels).extracting(channel -> channel.times().length).containsExactly(1, 3, 6, 61);
        assertThat(channels).allSatisfy(channel -> assertThat(channel.times()).endsWith(2));
        assertThat(Encoding.narrowest(channels.get(3).values(), Encoding.SNORM16))
                .isEqualTo(Encoding.SNORM16);
        for (int clip = 0; clip < clips.size(); clip++) {
            for (float seconds = 0; seconds < 2; seconds += 0.013f) {
                assertThat(Stages.farthest(
                                Stages.corners(Stages.pose(scene, clips.get(clip), seconds)),
                                Stages.corners(
                                        Stages.pose(result, result.animations().get(clip), seconds)),
                                0.1f))
                        .isLessThan(5e-4);
            }
        }
    }

    private static Scene quantise(ModType type, Primitive... primitives) {
        return quantise(Scene.of(List.of(Shapes.node("model", Transform.IDENTITY, primitives))), type);
    }

    private static Scene quantise(Scene scene, ModType type) {
        return Quantiser.apply(scene, type, 1, 0);
    }

    private static Vector3f hill(float x, float z) {
        return new Vector3f(x + 0.123f, (float) Math.sin(x + 3 * z) / 7, z * 1.01f);
    }

    private static float[] turn(float radians) {
        Quaternionf turn = new Quaternionf().rotationAxis(radians, 0.6f, 0, 0.8f);
        return new float[] {turn.x, turn.y, turn.z, turn.w};
    }

    /** With 30 keys to a second. */
    private static Animation clip(int node, Animation.Target target, int keys, IntFunction<float[]> value) {
        float[] times = new float[keys];
        FloatBuffer values = FloatBuffer.allocate(keys * (target == Animation.Target.ROTATION ? 4 : 3));
        for (int key = 0; key < keys; key++) {
            times[key] = key / 30f;
            values.put(value.apply(key));
        }
        return new Animation(
                "clip",
                List.of(new Animation.Channel(node, target, Animation.Interpolation.LINEAR, times, values.array())));
    }

    private static Set<Vector3f> points(Primitive primitive) {
        return IntStream.range(0, primitive.vertices().count())
                .mapToObj(vertex -> Shapes.position(primitive, vertex))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static List<Vector3f> edgeOf(Primitive primitive) {
        return Arrays.stream(new OpenEdges(primitive).vertices())
                .mapToObj(vertex -> Shapes.position(primitive, vertex))
                .toList();
    }

    private static double farthest(Primitive one, Primitive other) {
        return Stages.farthest(List.copyOf(points(one)), List.copyOf(points(other)), 0.1f);
    }
}
