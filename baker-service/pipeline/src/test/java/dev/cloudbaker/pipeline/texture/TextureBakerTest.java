package dev.cloudbaker.pipeline.texture;

import static dev.cloudbaker.pipeline.texture.Pictures.grainy;
import static dev.cloudbaker.pipeline.texture.Pictures.paint;
import static dev.cloudbaker.pipeline.texture.Pictures.rgba;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.image.MemoryImage;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.RenderState.AlphaMode;
import dev.cloudbaker.pipeline.scene.Sampler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

class TextureBakerTest {
    private static final int WHITE = rgba(255, 255, 255, 255);
    private static final int BLACK = rgba(0, 0, 0, 255);

    @TempDir
    Path folder;

    private TextureFormat format = TextureFormat.BC7;
    private Sampler sampler = Sampler.DEFAULT;
    private List<UvTriangles> usage = List.of();
    private TextureBaker.Work work = new TextureBaker.Work(0, 0);

    @Test
    void theRoleDecidesTheColourSpaceOfOneImage() throws IOException {
        Pixels chequers = paint(8, 8, (x, y) -> (x + y) % 2 == 0 ? WHITE : BLACK);

        Ktx2 colour = bake(chequers, ImageRole.COLOUR, AlphaMode.OPAQUE);
        Ktx2 data = bake(chequers, ImageRole.DATA, AlphaMode.OPAQUE);

        assertThat(colour.srgb()).isTrue();
        assertThat(level(colour, 1).get(1, 1, 0)).isEqualTo(188);
        assertThat(data.srgb()).isFalse();
        assertThat(level(data, 1).get(1, 1, 0)).isEqualTo(128);
    }

    @Test
    void normalsAreOfUnitLengthInEveryMip() throws IOException {
        Pixels ridges = paint(24, 20, (x, y) -> rgba(x % 2 == 0 ? 229 : 26, 128, 204, 255));

        Ktx2 texture = bake(ridges, ImageRole.NORMAL, AlphaMode.OPAQUE);

        for (int level = 1; level < texture.levels(); level++) {
            assertThat(level(texture, level).get(0, 0, 2)).isGreaterThanOrEqualTo(254);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BC7", "ASTC_6X6"})
    void aCutOutKeepsItsCoverageWithDistance(TextureFormat chosen) throws IOException {
        format = chosen;
        Random random = new Random(3);
        Pixels leaves = paint(256, 256, (x, y) -> rgba(40, 160, 30, random.nextInt(5) == 0 ? 255 : 0));
        Pixels grille = paint(256, 256, (x, y) -> rgba(90, 90, 90, x % 4 == 0 ? 255 : 0));

        for (Pixels source : List.of(leaves, grille)) {
            Ktx2 texture = bake(source, ImageRole.COLOUR, AlphaMode.MASK);
            for (int level = 1; level <= 4; level++) {
                assertThat(coverage(level(texture, level)))
                        .as("level %d", level)
                        .isCloseTo(coverage(source), within(0.08));
            }
        }
        assertThat(coverage(level(bake(leaves, ImageRole.COLOUR, AlphaMode.BLEND), 3)))
                .isZero();
    }

    @Test
    void theBlackUnderTransparencyLeavesNoHalo() throws IOException {
        Pixels disc = paint(64, 64, (x, y) -> Math.hypot(x - 30, y - 33) < 9 ? rgba(250, 200, 20, 255) : 0);

        Ktx2 texture = bake(disc, ImageRole.COLOUR, AlphaMode.BLEND);

        for (int level = 0; level < texture.levels(); level++) {
            assertThat(channel(level(texture, level), 0).min().orElseThrow()).isGreaterThan(245);
        }
        assertThat(level(texture, 0).get(0, 0, 3)).isZero();
    }

    @ParameterizedTest
    @EnumSource(TextureFormat.class)
    void anOpaqueMaterialKeepsTheColourUnderItsUnusedAlpha(TextureFormat chosen) throws IOException {
        format = chosen;
        Pixels source = grainy(48, 48, 1);
        IntStream.range(0, 48 * 24).forEach(texel -> source.rgba()[4 * texel + 3] = 0);

        Pixels baked = level(bake(source, ImageRole.COLOUR, AlphaMode.OPAQUE), 0);

        assertThat(Pictures.psnr(source.rgba(), baked.rgba(), 3)).isGreaterThan(30);
        assertThat(channel(baked, 3).distinct()).containsExactly(255);
    }

    @ParameterizedTest
    @CsvSource({"BC7,101,67", "ASTC_6X6,101,67", "ASTC_8X8,70,3", "ASTC_4X4,1,1"})
    void anOddSizeHasNoDarkEdgeInAnyMip(TextureFormat chosen, int width, int height) throws IOException {
        format = chosen;

        Ktx2 texture = bake(
                paint(width, height, (x, y) -> rgba(240 + (x + y) % 9, 250, 250, 255)),
                ImageRole.COLOUR,
                AlphaMode.OPAQUE);

        assertThat(List.of(texture.width() % 4, texture.height() % 4)).containsOnly(0);
        for (int level = 0; level < texture.levels(); level++) {
            assertThat(channel(level(texture, level), 0).min().orElseThrow()).isGreaterThan(235);
        }
    }

    @Test
    void aTinyPaletteKeepsItsExactColours() throws IOException {
        Pixels palette = paint(3, 1, (x, y) -> rgba(101 * x, 255 - 77 * x, 13, 255));

        Pixels baked = level(bake(palette, ImageRole.COLOUR, AlphaMode.OPAQUE), 0);

        assertThat(baked.rgba())
                .isEqualTo(paint(12, 4, (x, y) -> rgba(101 * (x / 4), 255 - 77 * (x / 4), 13, 255))
                        .rgba());
    }

    @Test
    void theCellsOfAnAtlasPageDoNotBleedAboveItsLastLevel() throws IOException {
        format = TextureFormat.ASTC_6X6;
        sampler = new Sampler(Sampler.Wrap.CLAMP, Sampler.Wrap.CLAMP, false, 2);

        Ktx2 page = bake(paint(144, 48, (x, y) -> x / 48 == 1 ? WHITE : BLACK), ImageRole.COLOUR, AlphaMode.OPAQUE);

        assertThat(level(page, 2).rgba())
                .isEqualTo(paint(36, 12, (x, y) -> x / 12 == 1 ? WHITE : BLACK).rgba());
    }

    @Test
    void constantAndRepeatedBlocksAreNotSearchedAgain() throws IOException {
        bake(paint(128, 128, (x, y) -> rgba(x % 2 * 200, y % 2 * 90, 7, 255)), ImageRole.DATA, AlphaMode.OPAQUE);

        assertThat(work).isEqualTo(new TextureBaker.Work(1367, 1));
    }

    @ParameterizedTest
    @CsvSource({"REPEAT,3,-2,0", "MIRROR,1,0,188", "CLAMP,0,0,0"})
    void onlyBlocksNearTrianglesAreSearchedAndTheyLoseNothing(Sampler.Wrap wrap, float u, float v, int left)
            throws IOException {
        sampler = new Sampler(wrap, wrap, false, Sampler.ALL_LEVELS);
        Pixels source = grainy(256, 256, 2);
        Ktx2 whole = bake(source, ImageRole.COLOUR, AlphaMode.OPAQUE);
        long searchedWhole = work.searchedBlocks();
        float[] corners = {u, v, u + 0.25f, v, u, v + 0.25f, u + 0.25f, v + 0.25f};
        usage = List.of(new UvTriangles(corners, new int[] {0, 1, 2, 1, 3, 2}));

        Ktx2 part = bake(source, ImageRole.COLOUR, AlphaMode.OPAQUE);

        assertThat(work.searchedBlocks()).isLessThan(searchedWhole / 6);
        for (int level = 0; level < whole.levels(); level++) {
            Pixels expected = level(whole, level);
            Pixels actual = level(part, level);
            for (int y = -2; y < (64 >> level) + 2; y++) {
                for (int x = left >> level; x < ((left + 68) >> level) + (level == 0 ? 0 : 1); x++) {
                    int column = wrap.texel(x, actual.width());
                    int row = wrap.texel(y, actual.height());
                    assertThat(actual.get(column, row, 0)).isCloseTo(expected.get(column, row, 0), within(4));
                }
            }
        }
        assertThat(level(part, 0).get(130, 130, 1)).isCloseTo(113, within(8));
    }

    @ParameterizedTest
    @CsvSource({"NaN", "Infinity", "1e30", "5000"})
    void wildUvsMeanThatEveryBlockIsUsed(float far) throws IOException {
        usage = List.of(new UvTriangles(new float[] {0, 0, far, 0, 0, far}, new int[] {0, 1, 2}));

        bake(grainy(64, 64, 4), ImageRole.COLOUR, AlphaMode.OPAQUE);

        assertThat(work.searchedBlocks()).isEqualTo(work.blocks() - 1);
    }

    @ParameterizedTest
    @EnumSource(TextureFormat.class)
    void libktxReadsTheFileAndFindsTheSameBlocks(TextureFormat chosen) throws IOException {
        format = chosen;
        Ktx2 ours = bake(grainy(40, 28, 5), ImageRole.COLOUR, AlphaMode.OPAQUE);

        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer pointer = stack.callocPointer(1);
            String file = folder.resolve("texture.ktx2").toString();
            assertThat(KTX.ktxTexture2_CreateFromNamedFile(file, KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, pointer))
                    .isZero();
            ktxTexture2 theirs = ktxTexture2.create(pointer.get(0));
            assertThat(KTX.ktxTexture2_GetTransferFunction_e(theirs)).as("sRGB").isEqualTo(2);
            assertThat(theirs.numLevels()).isEqualTo(6);
            for (int level = 0; level < ours.levels(); level++) {
                KTX.ktxTexture2_GetImageOffset(theirs, level, 0, 0, pointer);
                assertThat(theirs.pData().slice((int) pointer.get(0), ours.levelBytes(level)))
                        .isEqualTo(ours.inflate(level, ByteBuffer.allocateDirect(4096)));
            }
            KTX.ktxTexture2_Destroy(theirs);
        }
    }

    @Test
    void aPreviewIsDrawnFromTheFirstMipThatFits() throws IOException {
        Ktx2 texture = bake(grainy(100, 40, 6), ImageRole.COLOUR, AlphaMode.OPAQUE);

        Pixels preview = Ktx2Image.of("wall", ByteBuffer.wrap(Files.readAllBytes(folder.resolve("texture.ktx2"))), 32)
                .decode();

        assertThat(List.of(preview.width(), preview.height())).containsExactly(25, 10);
        assertThat(preview.rgba()).isEqualTo(texture.decode(2));
    }

    @ParameterizedTest
    @CsvSource({
        "1024,512,2048,1024,512",
        "5000,2500,2048,2048,1024",
        "1023,101,4096,1024,100",
        "16384,2,2046,2044,4",
        "6,3,2048,12,12"
    })
    void aSizeFitsTheCapInMultiplesOfFour(int width, int height, int cap, int expectedWidth, int expectedHeight) {
        assertThat(TextureSize.within(width, height, cap)).isEqualTo(new TextureSize(expectedWidth, expectedHeight));
    }

    private Ktx2 bake(Pixels source, ImageRole role, AlphaMode alphaMode) throws IOException {
        TextureSize size = TextureSize.within(source.width(), source.height(), 2048);
        Path file = folder.resolve("texture.ktx2");
        TextureTarget target = new TextureTarget(size.width(), size.height(), format, TextureQuality.NORMAL, file);
        MemoryImage image = new MemoryImage("test", source);
        List<Double> progress = new ArrayList<>();
        work = new TextureBaker(BakeCache.NONE)
                .bake(
                        List.of(new TextureJob(image, role, alphaMode, 0.5f, sampler, usage, List.of(target))),
                        progress::add);
        assertThat(progress).isSorted().endsWith(1.0);
        return Ktx2.read(ByteBuffer.wrap(Files.readAllBytes(file)));
    }

    private static Pixels level(Ktx2 texture, int level) throws IOException {
        return new Pixels(texture.levelWidth(level), texture.levelHeight(level), texture.decode(level));
    }

    private static IntStream channel(Pixels pixels, int channel) {
        return IntStream.range(0, pixels.width() * pixels.height())
                .map(texel -> pixels.rgba()[4 * texel + channel] & 255);
    }

    private static double coverage(Pixels pixels) {
        return channel(pixels, 3).map(alpha -> alpha >= 128 ? 1 : 0).average().orElseThrow();
    }
}
