package dev.cloudbaker.pipeline.optimise.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.glb.ToonStyle;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Joining;
import dev.cloudbaker.pipeline.geometry.Outlines;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.geometry.ToonVertices;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Shading;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Toon;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ToonAvatarTest {
    private static final ResolvedSpec AVATAR = ResolvedSpec.of(ModType.AVATAR);
    private static final String WHOLE = "{'startingLod': 0}";

    @Test
    void manyStylesAndAnUnlitPartBecomeOneMaterialThatLooksTheSame() {
        Scene source = balls(0);

        PlatformScene baked = Stages.arrange(source, AVATAR, "{'startingLod': 0, 'budgets': {'avatar-materials': 1}}");

        assertThat(baked.costs().materials()).isEqualTo(1);
        assertThat(baked.costs().drawCalls()).isEqualTo(2);
        assertThat(Stages.difference(Outlines.add(source), baked.scene(), 0)).isLessThan(0.012);
        assertThat(Stages.difference(Outlines.add(balls(1)), baked.scene(), 0)).isGreaterThan(0.05);
    }

    @Test
    void outlinesCountAndGoBeforeAnyOtherTriangle() {
        Scene source = Shapes.row(ball(0, 0));
        long own =
                Stages.arrange(Outlines.leaveOut(source), AVATAR, WHOLE).costs().triangles();

        PlatformScene roomy = Stages.arrange(source, AVATAR, WHOLE);
        PlatformScene tight =
                Stages.arrange(source, AVATAR, "{'startingLod': 0, 'budgets': {'triangles': " + (2 * own - 1) + "}}");
        PlatformScene fitted =
                Fitter.fit(Stages.arrange(source, AVATAR, "{'shares': {'triangles': {'avatar': " + own / 2 + "}}}"));
        PlatformScene fittedLikePc = Fitter.fit(
                Stages.arrange(source, AVATAR, "{'startingLod': 0, 'shares': {'triangles': {'avatar': " + own + "}}}"));
        PlatformScene finer =
                StartingLevel.choose(Stages.plan(source, AVATAR, "{'shares': {'triangles': {'avatar': " + own + "}}}"));

        assertThat(Stream.of(roomy, tight, finer))
                .map(mod -> mod.costs().triangles())
                .containsExactly(2 * own, own, own);
        assertThat(fittedLikePc.costs().drawCalls()).isEqualTo(2);
        assertThat(Stream.of(tight, fitted, finer))
                .allMatch(mod -> mod.notes().stream().anyMatch(note -> note.contains("outlines")));
    }

    @Test
    void onMobileAClientIsToldToDropOutlinesFirstAndTheReportExpectsNoLowerLevelIfThatIsEnough() {
        Scene source = Shapes.row(ball(0, 0));
        long outlined =
                PlatformScene.of(Stages.plan(source, AVATAR, "{}")).costs().triangles();
        PlatformScene mobile = PlatformScene.of(Stages.plan(
                source,
                AVATAR,
                "{'budgets': {'triangles': " + outlined + "}, 'shares': {'triangles': {'avatar': " + outlined / 2
                        + "}}}"));

        assertThat(mobile.outlinesGoFirst()).isTrue();
        assertThat(SceneRoom.of(ModType.AVATAR, mobile.platform())).isLessThan(outlined);
        assertThat(SceneRoom.loweredLod(mobile)).isEmpty();
        assertThat(Stages.arrange(source, AVATAR, WHOLE).outlinesGoFirst()).isFalse();
    }

    @Test
    void aMirroredArmatureIsPicturedAsAMirroredNodeIs() {
        Primitive ball = Shapes.smoothBall(
                16,
                Shapes.GREY.withTextures(Map.of(TextureSlot.BASE_COLOUR, Texture.of(Shapes.gradient("base", 64, 40)))));
        float[] weights = new float[4 * ball.vertices().count()];
        Arrays.fill(weights, 0.25f);
        Primitive bound = ball.withVertices(ball.vertices()
                .with(Attribute.JOINTS_0, new float[weights.length])
                .with(Attribute.WEIGHTS_0, weights));
        Transform mirror = new Transform(new Vector3f(), new Quaternionf(), new Vector3f(1, -1, 1));
        NodeMesh skinned = new NodeMesh(
                new Mesh("ball", List.of(bound), List.of()),
                new Skin(List.of(0), List.of(new Matrix4f())),
                List.of(),
                List.of());
        Scene rigged = Scene.of(List.of(
                Node.empty("armature", Node.NO_PARENT, mirror),
                Node.empty("ball", Node.NO_PARENT, Transform.IDENTITY).withDrawing(skinned)));

        assertThat(Stages.difference(Scene.of(List.of(Shapes.node("ball", mirror, ball))), rigged, 0))
                .isLessThan(1e-3);
    }

    @Test
    void anOutlineInMetresIsThatWideWhateverItsNodesScale() {
        Transform shrunk = new Transform(new Vector3f(), new Quaternionf(), new Vector3f(0.1f));
        Scene outlined = Outlines.add(Scene.of(List.of(Shapes.node("ball", shrunk, ball(0, 0)))));

        assertThat(ScenePose.rest(outlined).primitives(new Matrix4f()))
                .map(posed -> Math.round(1000 * posed.corner(0, new Vector3f()).length()))
                .containsExactly(100, 150);
    }

    @Test
    void theBackThatMergingGivesADoubleSidedPartHasNoOutline() {
        Primitive ball = ball(0, 0);

        Scene outlined = Outlines.add(Shapes.row(Joining.join(List.of(Transforms.back(ball), ball))));

        assertThat(outlined.primitives())
                .map(primitive -> primitive.triangles(0))
                .containsExactly(2 * ball.triangles(0), ball.triangles(0));
    }

    @Test
    void aMatteSurfaceStaysApartAndIsDarkerThanAGlossyOne() {
        Material glossy = Shapes.GREY.withFactors(new Factors(Colour.BLACK, 0, 0.4f, Colour.BLACK, 1, 1));
        Material matte = glossy.withSurface(glossy.surface().withShading(Shading.Plain.MATTE));
        Scene one = Shapes.row(Shapes.smoothBall(16, matte));

        assertThat(Stages.arrange(
                                Shapes.row(Shapes.smoothBall(16, glossy), Shapes.smoothBall(16, matte)),
                                ModType.COSMETIC)
                        .scene()
                        .materials())
                .map(material -> material.surface().shading())
                .containsExactlyInAnyOrder(Shading.Plain.METALLIC_ROUGHNESS, Shading.Plain.MATTE);
        assertThat(Stages.difference(one, Shapes.row(Shapes.smoothBall(16, glossy)), 0))
                .isGreaterThan(0.05);
    }

    /** Six toon balls, whose styles are moved along by {@code turn}, and an unlit one. */
    private static Scene balls(int turn) {
        Material unlit = Shapes.plain("unlit", new Colour(0, 0.5f, 0.2f, 1))
                .withSurface(RenderState.OPAQUE.withShading(Shading.Plain.UNLIT));
        return Shapes.row(Stream.concat(
                        IntStream.range(0, 6).mapToObj(i -> ball(i, (i + turn) % 6)),
                        Stream.of(Shapes.smoothBall(16, unlit)))
                .toArray(Primitive[]::new));
    }

    private static Primitive ball(int number, int look) {
        float share = look / 5f;
        Map<TextureSlot, Texture> textures = new EnumMap<>(TextureSlot.class);
        textures.put(TextureSlot.BASE_COLOUR, Texture.of(Shapes.gradient("base" + number, 64, 40 * number)));
        TextureSlot further = List.of(
                        TextureSlot.SHADE,
                        TextureSlot.MATCAP,
                        TextureSlot.RIM,
                        TextureSlot.MATCAP,
                        TextureSlot.SHADING_SHIFT,
                        TextureSlot.SHADE)
                .get(look);
        textures.put(
                further,
                look == 5
                        ? textures.get(TextureSlot.BASE_COLOUR)
                        : Texture.of(Shapes.gradient("further" + look, 64, 255 - 60 * look)));
        ToonStyle style = new ToonStyle(
                new ToonStyle.Shade(
                        List.of(share, 0.3f, 1 - share),
                        false,
                        -share,
                        further == TextureSlot.SHADING_SHIFT ? 1 : 0,
                        0.8f),
                new ToonStyle.Rim(List.of(1 - share, share, 0f), 3, 0, share),
                further == TextureSlot.MATCAP
                        ? new ToonStyle.Matcap(List.of(0.5f, 0.5f, 0.5f), 0, 0, 1)
                        : ToonStyle.Matcap.NONE,
                new ToonStyle.Outline(List.of(share, 0f, 0f), share, look % 2 == 1),
                false);
        Primitive ball = Shapes.smoothBall(
                16,
                new Material(
                        "toon" + number,
                        Factors.DEFAULT.withBaseColour(new Colour(1, 1 - number / 8f, 1, 1)),
                        RenderState.OPAQUE.withShading(Toon.of(style)),
                        textures));
        return ball.withVertices(ToonVertices.withWidths(ball.vertices(), vertex -> look % 2 == 1 ? 0.01 : 0.05));
    }
}
