package dev.cloudbaker.pipeline.report.preview;

import static dev.cloudbaker.pipeline.report.preview.Props.UNLIT;
import static dev.cloudbaker.pipeline.report.preview.Props.image;
import static dev.cloudbaker.pipeline.report.preview.Props.node;
import static dev.cloudbaker.pipeline.report.preview.Props.plain;
import static dev.cloudbaker.pipeline.report.preview.Props.scaled;
import static dev.cloudbaker.pipeline.report.preview.Props.square;
import static dev.cloudbaker.pipeline.report.preview.Props.textured;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.RenderState.AlphaMode;
import dev.cloudbaker.pipeline.scene.Sampler;
import dev.cloudbaker.pipeline.scene.Sampler.Wrap;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Shading;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.scene.UvTransform;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class CompositorTest {
    /** A square at the origin fills pixels 8 to 23 of 32. */
    private static final PreviewCamera CAMERA = new PreviewCamera(
            "test", new Vector3f(0, 0, 2), new Vector3f(0, 0, 1), 0.1f, new PreviewCamera.Lens(32, 32, 1));

    private static final Material GREY = plain(0.5f, 0.5f, 0.5f, 1, UNLIT);
    private static final Image RED_THEN_GREEN = image(16, (x, y) -> x < 8 ? 0xFF0000FF : 0x00FF00FF);

    @Test
    void aSquareCoversExactlyItsAreaInItsColour() {
        Pixels picture = draw(square(GREY));
        assertThat(coverage(picture)).isEqualTo(256);
        assertThat(picture.get(8, 23, 0)).isEqualTo(188);
    }

    @Test
    void aBackFaceShowsOnlyIfDoubleSided() {
        int[] reversed = {0, 2, 1, 0, 3, 2};
        Material both = GREY.withSurface(new RenderState(AlphaMode.OPAQUE, 0, true, true));
        assertThat(coverage(draw(Primitive.of(square(GREY).vertices(), reversed, GREY))))
                .isZero();
        assertThat(coverage(draw(Primitive.of(square(GREY).vertices(), reversed, both))))
                .isEqualTo(256);
    }

    @Test
    void aMirroredNodeKeepsItsFrontAndItsLight() {
        Primitive lit = square(GREY.withSurface(RenderState.OPAQUE));
        assertThat(draw(node(lit, scaled(-1, 1, 1))).rgba()).isEqualTo(draw(lit).rgba());
    }

    @Test
    void aFloorThatPassesBehindTheEyeIsClippedNotLost() {
        Vertices floor = Vertices.of(-1e4f, -1, 1e4f, 1e4f, -1, 1e4f, 1e4f, -1, -1e4f, -1e4f, -1, -1e4f);
        assertThat(coverage(draw(square(GREY).withVertices(floor)))).isEqualTo(32 * 16);
    }

    @Test
    void blendedSurfacesAreSortedAndTheirSharedEdgeIsDrawnOnce() {
        RenderState blend = new RenderState(AlphaMode.BLEND, 0, false, true);
        Node near = node(square(plain(0.8f, 0, 0, 0.5f, blend)), Transform.IDENTITY);
        Node far = node(square(plain(0, 0.8f, 0, 0.5f, blend)), Transform.at(0, 0, -0.01f));
        Pixels picture = draw(near, far);
        assertThat(picture.rgba()).isEqualTo(draw(far, near).rgba());
        assertThat(picture.get(16, 15, 0)).isGreaterThan(picture.get(16, 15, 1));
        assertThat(picture.get(16, 15, 3)).isEqualTo(191);
    }

    @Test
    void aBlendedSurfaceThatWritesDepthHidesWhatComesLaterBehindIt() {
        RenderState deep = new RenderState(AlphaMode.BLEND, 0, false, Shading.Plain.UNLIT, 0, true);
        Node near = node(square(plain(0.8f, 0, 0, 0.5f, deep)), Transform.IDENTITY);
        Node later = node(square(plain(0, 0.8f, 0, 0.5f, deep.withRenderOrder(1))), Transform.at(0, 0, -0.01f));
        Node earlier = node(square(plain(0, 0.8f, 0, 0.5f, deep.withRenderOrder(-1))), Transform.at(0, 0, -0.01f));

        assertThat(draw(later, near).get(16, 15, 1)).isZero();
        assertThat(draw(near, earlier).get(16, 15, 1)).isPositive();
    }

    @Test
    void aMaskCutsByTextureAndVertexAlpha() {
        RenderState mask = new RenderState(AlphaMode.MASK, 0.5f, false, true);
        Primitive topHalf = square(textured(Texture.of(image(4, (x, y) -> y < 2 ? -1 : 0)), mask));
        float[] fadingRight = {1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1};
        Pixels picture = draw(topHalf.withVertices(topHalf.vertices().with(Attribute.COLOR_0, fadingRight)));
        assertThat(coverage(picture)).isEqualTo(64);
        assertThat(picture.get(10, 10, 3)).isEqualTo(255);
    }

    @Test
    void texturesFollowTheirUvSetTransformAndWrap() {
        UvTransform oneTileOn = new UvTransform(1, 0, 0, 1, 1);
        assertThat(leftIsRed(0, oneTileOn, Wrap.REPEAT)).isTrue();
        assertThat(leftIsRed(0, oneTileOn, Wrap.MIRROR)).isFalse();
        assertThat(leftIsRed(0, oneTileOn, Wrap.CLAMP)).isFalse();
        assertThat(leftIsRed(1, UvTransform.IDENTITY, Wrap.REPEAT)).isFalse();
    }

    @Test
    void aDistantTextureIsAveragedInLinearLightUnlessItsSamplerForbidsMips() {
        Image stripes = image(64, (x, y) -> x % 4 == 0 || x % 4 == 3 ? -1 : 0xFF);
        Sampler topLevelOnly = new Sampler(Wrap.REPEAT, Wrap.REPEAT, false, 0);
        assertThat(draw(square(textured(Texture.of(stripes), UNLIT))).get(12, 12, 0))
                .isCloseTo(160, within(1));
        assertThat(draw(square(textured(new Texture(stripes, 0, UvTransform.IDENTITY, topLevelOnly), UNLIT)))
                        .get(12, 12, 0))
                .isZero();
    }

    @Test
    void aNormalMapTiltsAlikeWithAndWithoutTangents() {
        Material flat = GREY.withSurface(RenderState.OPAQUE);
        Primitive upLeft =
                square(flat.withTextures(Map.of(TextureSlot.NORMAL, Texture.of(image(1, (x, y) -> 0x40C0D8FF)))));
        float[] tangents = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
        int derived = draw(upLeft).get(16, 16, 0);
        assertThat(derived).isGreaterThan(draw(square(flat)).get(16, 16, 0) + 10);
        assertThat(draw(upLeft.withVertices(upLeft.vertices().with(Attribute.TANGENT, tangents)))
                        .get(16, 16, 0))
                .isEqualTo(derived);
    }

    private static boolean leftIsRed(int uvSet, UvTransform transform, Wrap wrap) {
        Texture texture = new Texture(RED_THEN_GREEN, uvSet, transform, new Sampler(wrap, wrap, false, 0));
        Primitive square = square(textured(texture, UNLIT));
        float[] mirrored = {1, 1, 0, 1, 0, 0, 1, 0};
        return draw(square.withVertices(square.vertices().with(Attribute.TEXCOORD_1, mirrored)))
                        .get(11, 16, 0)
                > 128;
    }

    private static Pixels draw(Primitive primitive) {
        return draw(node(primitive, Transform.IDENTITY));
    }

    private static Pixels draw(Node... nodes) {
        Scene scene = Scene.of(List.of(nodes));
        return Compositor.render(
                DrawnPrimitive.of(Showing.asAuthored(scene), 0, new PreviewTextures(scene, BakeCache.NONE)),
                CAMERA,
                new StudioLighting(CAMERA));
    }

    private static double coverage(Pixels picture) {
        return IntStream.range(0, 32 * 32)
                        .map(i -> picture.get(i % 32, i / 32, 3))
                        .sum()
                / 255.0;
    }
}
