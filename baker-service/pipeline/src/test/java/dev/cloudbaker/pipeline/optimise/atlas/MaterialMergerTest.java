package dev.cloudbaker.pipeline.optimise.atlas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Triangles;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.UvTransform;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import dev.cloudbaker.pipeline.texture.plan.TextureSizes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MaterialMergerTest {
    private static final Material RED = Shapes.textured("red", Shapes.image("red.png", 256, (x, y) -> 0xFF0000FF));
    private static final Material BLUE = Shapes.textured("blue", Shapes.image("blue.png", 256, (x, y) -> 0x0000FFFF));
    private static final Material MAP = Shapes.textured("map", Shapes.gradient("map.png", 256, 0));

    @Test
    void coloursGoToVerticesAndOtherFactorsToAPalette() {
        Material gold = new Material(
                "gold",
                new Factors(new Colour(1, 0.8f, 0.2f, 1), 1, 0.3f, Colour.BLACK, 1, 1),
                RenderState.OPAQUE,
                Map.of());
        Material lamp = new Material(
                "lamp",
                new Factors(Colour.BLACK, 0, 0.8f, new Colour(0.2f, 3, 0.5f, 1), 1, 1),
                RenderState.OPAQUE,
                Map.of());
        PlatformScene result = assertMerges(
                1, Shapes.smoothBall(8, gold), Shapes.smoothBall(8, lamp), Shapes.smoothBall(8, Shapes.GREY));
        assertThat(result.costs().drawCalls()).isEqualTo(1);
        assertThat(result.costs().textureBytes()).isLessThan(8192);
    }

    @Test
    void everySlotSharesOneLayoutAndFactorsArePaintedIn() {
        Material[] materials = IntStream.range(0, 2)
                .mapToObj(i -> new Material(
                        "m" + i,
                        new Factors(
                                new Colour(1, 1 - i / 2f, 1, 1),
                                1 - i / 2f,
                                1 - i / 3f,
                                new Colour(0.2f, i / 3f, 0, 1),
                                1 + i,
                                1 - i / 2f),
                        RenderState.OPAQUE,
                        TextureSlot.CORE.stream()
                                .collect(Collectors.toMap(
                                        slot -> slot,
                                        slot -> Texture.of(
                                                Shapes.gradient(slot + "" + i, 256, 200 + 10 * slot.ordinal() + i))))))
                .toArray(Material[]::new);
        PlatformScene result = assertMerges(1, Shapes.square(1, materials[0]), Shapes.square(1, materials[1]));
        assertThat(result.textures().textures()).as("occlusion shares a page").hasSize(4);
        assertThat(result.scene().primitives().get(0).vertices().has(Attribute.TEXCOORD_1))
                .isFalse();
    }

    @Test
    void uvsInAnotherTileAreShiftedAndOnlyThePrimitiveThatTilesStaysOut() {
        Material fourth = Shapes.textured("green", Shapes.image("green.png", 256, (x, y) -> 0x00FF00FF));
        PlatformScene result = assertMerges(
                2,
                mapped(MAP, 3.01f, 1),
                mapped(BLUE, -1, 1),
                mapped(RED, 0, 0.1f),
                mapped(fourth, 0, 1),
                mapped(RED, 0, 5));
        assertThat(result.scene().primitives().stream().map(primitive -> primitive.triangles(0)))
                .containsExactlyInAnyOrder(8, 2);
        assertThat(result.notes()).anyMatch(note -> note.contains("tile") && note.endsWith("\"red\"."));
    }

    @Test
    void whatNeedsAnotherDrawIsNotMerged() {
        Material mask = Shapes.textured("mask", Shapes.image("mask.png", 256, (x, y) -> x < 128 ? 0xFFFFFFFF : 0))
                .withSurface(Shapes.surface(RenderState.AlphaMode.MASK));
        Material twoSided = BLUE.withSurface(new RenderState(RenderState.AlphaMode.OPAQUE, 0, true, false));
        Material unlit = MAP.withSurface(new RenderState(RenderState.AlphaMode.OPAQUE, 0, false, true));
        assertMerges(
                4, Shapes.square(1, RED), Shapes.square(1, mask), Shapes.square(1, twoSided), Shapes.square(1, unlit));
    }

    @Test
    void noNeighbourBleedsIntoABilinearTapDownToTheStatedMipOrSharesABlock() {
        PlatformScene result = assertMerges(1, Shapes.square(1, RED), Shapes.square(1, BLUE));
        Primitive merged = result.scene().primitives().get(0);
        Texture atlas = merged.material().textures().get(TextureSlot.BASE_COLOUR);
        Pixels page = atlas.image().decode();
        int texel = 1 << atlas.sampler().maxLevel();
        assertThat(result.notes())
                .anyMatch(note -> note.contains("down to mip " + atlas.sampler().maxLevel()));
        assertThat(texel).isGreaterThanOrEqualTo(4);
        float[] uvs = merged.vertices().get(Attribute.TEXCOORD_0);
        for (int vertex = 0; vertex < merged.vertices().count(); vertex++) {
            int left = (int) Math.floor(uvs[2 * vertex] * page.width() / texel - 0.5) * texel;
            int top = (int) Math.floor(uvs[2 * vertex + 1] * page.height() / texel - 0.5) * texel;
            assertThat(reds(page, left, top, 2 * texel))
                    .containsExactly(Shapes.position(merged, vertex).x < 2 ? 255 : 0);
        }
        for (int at = 0; at < page.width() / 12 * (page.height() / 12); at++) {
            assertThat(reds(page, at % (page.width() / 12) * 12, at / (page.width() / 12) * 12, 12))
                    .hasSize(1);
        }
    }

    @Test
    void onlyTheUsedPartIsPackedAtItsOwnDensity() {
        PlatformScene result = assertMerges(
                1,
                mapped(Shapes.textured("poster", Shapes.gradient("poster.png", 1024, 9)), 0.5f, 0.125f),
                mapped(MAP, 0, 0.5f));
        Primitive merged = Stages.unrounded(result).primitives().get(0);
        Image page = merged.material().textures().get(TextureSlot.BASE_COLOUR).image();
        assertThat(page.width() * page.height()).isLessThan(4 * 192 * 192);
        assertThat(Triangles.uvArea(merged.vertices().get(Attribute.TEXCOORD_0), merged.indices())
                        * page.width()
                        * page.height())
                .isCloseTo(2 * 128 * 128, within(1.0));
    }

    @Test
    void textureTransformsAndASecondUvSetAreFollowed() {
        Texture map = MAP.textures().get(TextureSlot.BASE_COLOUR);
        Material turned = MAP.withName("turned")
                .withTextures(Map.of(
                        TextureSlot.BASE_COLOUR,
                        new Texture(map.image(), 0, new UvTransform(0.2f, 0.4f, 0.5f, 0.4f, 0.3f), map.sampler())));
        Material second = MAP.withName("second")
                .withTextures(Map.of(
                        TextureSlot.BASE_COLOUR,
                        new Texture(Shapes.gradient("second.png", 256, 99), 1, UvTransform.IDENTITY, map.sampler())));
        Material both = new Material(
                "both",
                new Factors(Colour.WHITE, 0, 1, Colour.WHITE, 1, 1),
                RenderState.OPAQUE,
                Map.of(
                        TextureSlot.BASE_COLOUR,
                        RED.textures().get(TextureSlot.BASE_COLOUR),
                        TextureSlot.EMISSIVE,
                        new Texture(Shapes.gradient("glow.png", 64, 7), 1, UvTransform.IDENTITY, map.sampler())));
        UnaryOperator<Primitive> withSecondSet =
                square -> Shapes.with(square, Attribute.TEXCOORD_1, point -> new float[] {point.y, point.x});
        PlatformScene result = assertMerges(
                2,
                Shapes.square(1, turned),
                withSecondSet.apply(Shapes.square(1, second)),
                withSecondSet.apply(Shapes.square(1, both)));
        assertThat(result.notes()).anyMatch(note -> note.contains("two UV mappings") && note.contains("\"both\""));
    }

    @Test
    void anAtlasThatWouldCostTooMuchIsNotMade() {
        Material speck = Shapes.textured("speck", Shapes.gradient("speck.png", 16, 1));
        Material dot = Shapes.textured("dot", Shapes.gradient("dot.png", 16, 2));
        assertThat(assertMerges(2, Shapes.square(1, speck), Shapes.square(1, dot))
                        .notes())
                .anyMatch(note -> note.contains("1.25 times"));
    }

    @Test
    void tinyImagesAreAtlasedAtAnyPriceOnlyToKeepTheDrawBudget() {
        Scene blocks = Shapes.row(IntStream.range(0, 160)
                .mapToObj(i -> Shapes.square(1, Shapes.textured("block" + i, Shapes.gradient("b" + i, 16, i))))
                .toArray(Primitive[]::new));
        PlatformScene result = Stages.arrange(blocks, ModType.ENVIRONMENT);
        assertThat(result.costs().drawCalls()).isEqualTo(1);
        assertThat(result.notes()).anyMatch(note -> note.startsWith("To keep the draw-call budget"));
    }

    @Property(seed = "4", tries = 12)
    void atlasesNeverTakeMoreThanAQuarterMoreOrPassThePageSize(
            @ForAll @Size(min = 2, max = 8) List<@IntRange(min = 2, max = 80) Integer> quarters) {
        Primitive[] squares = IntStream.range(0, quarters.size())
                .mapToObj(i ->
                        Shapes.square(1, Shapes.textured("m" + i, Shapes.gradient("i" + i, 4 * quarters.get(i), i))))
                .toArray(Primitive[]::new);
        PlatformScene result = Stages.arrange(
                Shapes.row(squares),
                ResolvedSpec.of(ModType.ENVIRONMENT),
                "{'largestTexture': 320, 'largestAtlas': 600}");
        long apart = quarters.stream()
                .mapToLong(quarter -> TextureFormat.ASTC_6X6.gpuBytes(4 * quarter, 4 * quarter))
                .sum();
        assertThat(result.costs().textureBytes()).isLessThanOrEqualTo(apart * 5 / 4);
        assertThat(result.textures().textures())
                .allMatch(texture ->
                        Math.max(texture.size().width(), texture.size().height()) <= 600);
    }

    @Test
    void sheetsThatNeedSeveralPagesFillEachOne() {
        // With its gutters, a large image leaves room for small ones beside it, and for no other large one.
        Primitive[] squares = IntStream.range(0, 12)
                .mapToObj(i ->
                        Shapes.square(1, Shapes.textured("m" + i, Shapes.gradient("i" + i, i < 3 ? 400 : 160, i))))
                .toArray(Primitive[]::new);
        PlatformScene result = Stages.arrange(
                Shapes.row(squares),
                ResolvedSpec.of(ModType.ENVIRONMENT),
                "{'largestTexture': 400, 'largestAtlas': 660, 'budgets': {'draw-calls': 4}}");
        assertThat(result.costs().materials()).isEqualTo(3);
    }

    @Test
    void planningLooksAtEachImageNoMoreOftenAmongFourTimesAsMany() {
        // Small images cannot afford an atlas, and tiling ones cannot enter one.
        for (float tiles : new float[] {1, 8}) {
            assertThat(looksAtImages(400, tiles)).isLessThan(5 * looksAtImages(100, tiles));
        }
    }

    @Test
    void anAvatarComesDownToThreeMaterialsAndLooksTheSame() {
        Image leaf = Shapes.image("leaf.png", 64, (x, y) -> 0x20C02000 | x * 4);
        Material glass = Shapes.plain("glass", new Colour(1, 1, 1, 0.5f))
                .withSurface(Shapes.surface(RenderState.AlphaMode.BLEND));
        Scene source = Shapes.row(
                mapped(MAP, 0, 2),
                Shapes.square(1, BLUE.withSurface(new RenderState(RenderState.AlphaMode.OPAQUE, 0, true, false))),
                Shapes.square(
                        1,
                        Shapes.textured("hair", leaf)
                                .withSurface(new RenderState(RenderState.AlphaMode.MASK, 0.3f, false, false))),
                Shapes.square(
                        1,
                        Shapes.textured("lashes", leaf)
                                .withSurface(new RenderState(RenderState.AlphaMode.MASK, 0.7f, true, false))),
                Shapes.square(1, RED.withSurface(new RenderState(RenderState.AlphaMode.OPAQUE, 0, false, true))),
                Shapes.square(1, glass));
        PlatformScene result = Stages.arrange(source, ModType.AVATAR);
        assertThat(result.costs().materials()).isEqualTo(3);
        assertThat(Stages.difference(source, result.scene(), 0)).isLessThan(0.01);
        assertThat(result.notes()).anyMatch(note -> note.contains("real back faces") && note.contains("\"blue\""));
        assertThat(Stages.arrange(source, ModType.COSMETIC).costs().materials()).isEqualTo(6);
    }

    /** Asserts the number of materials that are left, and that the look is unchanged. */
    private static PlatformScene assertMerges(int materials, Primitive... primitives) {
        Scene source = Shapes.row(primitives);
        PlatformScene result = Stages.arrange(source, ModType.ENVIRONMENT);
        assertThat(result.costs().materials())
                .as("materials; notes: %s", result.notes())
                .isEqualTo(materials);
        assertThat(Stages.difference(source, result.scene(), 0)).isLessThan(0.01);
        return result;
    }

    private static long looksAtImages(int materials, float tiles) {
        LongAdder looks = new LongAdder();
        List<Primitive> squares = IntStream.range(0, materials)
                .mapToObj(i -> mapped(Shapes.textured("m" + i, new CountedImage("i" + i, looks)), 0, tiles))
                .toList();
        TextureSizes sizes = TextureSizes.capped(Profiles.defaults().of(Platform.MOBILE));
        assertThat(new MergePlanner(new MaterialGroups(sizes)).plan(MaterialUse.of(squares)))
                .hasSize(materials);
        return looks.sum();
    }

    private record CountedImage(String name, LongAdder looks) implements Image {
        @Override
        public int width() {
            return 16;
        }

        @Override
        public int height() {
            return 16;
        }

        @Override
        public String contentKey() {
            looks.increment();
            return name;
        }

        @Override
        public Pixels decode() {
            return Pixels.blank(width(), height());
        }
    }

    private static Primitive mapped(Material material, float start, float span) {
        return Shapes.with(Shapes.square(1, material), Attribute.TEXCOORD_0, point ->
                new float[] {start + span * point.x, start + span * point.y});
    }

    private static Set<Integer> reds(Pixels page, int left, int top, int side) {
        return IntStream.range(0, side * side)
                .mapToObj(at -> page.get(left + at % side, top + at / side, 0))
                .collect(Collectors.toSet());
    }
}
