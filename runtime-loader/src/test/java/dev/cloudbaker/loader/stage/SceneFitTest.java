package dev.cloudbaker.loader.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.loader.fixture.TinyPack;
import dev.cloudbaker.loader.fixture.TinyShow;
import dev.cloudbaker.loader.fixture.TinyTextures;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SceneFitTest {
    private static final PlatformProfile MOBILE = Profiles.defaults().of(Platform.MOBILE);
    private static final ChartSummary CHART = TinyShow.summary(TinyShow.chart("Expert", 16));

    @TempDir
    Path folder;

    @Test
    void ofModsThatFitAloneAndNotTogetherOnlyTheOneThatShowsItLeastIsLowered() throws IOException {
        LoadedMod hall = pack("hall", ModType.ENVIRONMENT, 60_000, 20_000)
                .lodLoss(0.01, 0.02)
                .read(folder);
        LoadedMod dancer = pack("dancer", ModType.AVATAR, 70_000, 20_000)
                .lodLoss(0.01, 0.2)
                .read(folder);
        assertThat(fit(List.of(hall), CHART).lowered()).isEmpty();
        SceneFit both = fit(List.of(dancer, hall), CHART);
        assertThat(both.lowered()).containsExactly(new SceneFit.Lowered("hall", "hall", 1, 2, false));
        assertThat(both.fits()).isTrue();
        assertThat(both.swaps()).isEmpty();
    }

    @Test
    void aModIsNotLeftLoweredWhenALaterStepMadeRoomForIt() throws IOException {
        LoadedMod hall = pack("hall", ModType.ENVIRONMENT, 110_000, 20_000)
                .lodLoss(0, 0.1)
                .read(folder);
        LoadedMod vase =
                pack("vase", ModType.COSMETIC, 1000, 400).lodLoss(0, 0.01).read(folder);
        assertThat(fit(List.of(hall, vase), CHART).lowered())
                .extracting(SceneFit.Lowered::id)
                .containsExactly("hall");
    }

    @ParameterizedTest
    @CsvSource({"10000, 1, false", "30000, 1, true", "70000, 2, false", "80000, 2, true"})
    void outlinesGoBeforeAnyDetailAndComeBackIfALowerLevelMakesRoom(int hallTriangles, int lod, boolean withoutOutlines)
            throws IOException {
        TinyPack dancer = pack("dancer", ModType.AVATAR, 40_000, 12_000).lodLoss(0.01, 0.02);
        dancer.square(dancer.outline(), "{}");

        SceneFit fit = fit(
                List.of(dancer.read(folder), mod("hall", ModType.ENVIRONMENT, hallTriangles, hallTriangles)), CHART);

        assertThat(fit.fits()).isTrue();
        assertThat(fit.lowered())
                .isEqualTo(
                        lod == 1 && !withoutOutlines
                                ? List.of()
                                : List.of(new SceneFit.Lowered("dancer", "dancer", 1, lod, withoutOutlines)));
    }

    @Test
    void aTextureThatTheGpuCannotSampleCountsAtItsDecodedSize() throws IOException {
        TinyPack vase = pack("vase", ModType.COSMETIC, 2, 2);
        byte[] ktx = TinyTextures.halves(TextureFormat.ASTC_6X6, 64, -1, -1);
        Ktx2 texture = Ktx2.read(ByteBuffer.wrap(ktx));
        vase.texture(ktx);
        vase.claimingTextureBytes(
                IntStream.range(0, texture.levels()).map(texture::levelBytes).sum());
        long decoded = 0;
        for (int level = 0; level < texture.levels(); level++) {
            decoded += texture.decode(level).length;
        }
        assertThat(SceneFit.judge(List.of(vase.read(folder)), null, MOBILE, Set.of())
                        .fit()
                        .costs())
                .containsEntry(Rule.TEXTURE_MEMORY, decoded);
    }

    @Test
    void aSkinCountsOnceForEachNoteAtThePeakAndIsNamedWhenNoLodIsEnough() throws IOException {
        LoadedMod hall = mod("hall", ModType.ENVIRONMENT, 30_000, 30_000);
        LoadedMod skin = mod("gems", ModType.SKIN, 9000, 9000);
        assertThat(fit(List.of(hall, skin), null).fits()).isTrue();
        SceneFit fit = fit(List.of(hall, skin), CHART);
        assertThat(fit.broken()).containsExactly(Rule.TRIANGLES);
        assertThat(fit.swaps()).containsExactly(skin.identity());
    }

    @Test
    void memoryIsNotMendedByALowerLodSoAModIsSwapped() throws IOException {
        LoadedMod big = new TinyPack("big", ModType.COSMETIC)
                .claimingTextureBytes(129 << 20)
                .read(folder);
        LoadedMod small = new TinyPack("small", ModType.COSMETIC)
                .claimingTextureBytes(5 << 20)
                .read(folder);
        SceneFit fit = fit(List.of(small, big), CHART);
        assertThat(fit.lowered()).isEmpty();
        assertThat(fit.broken()).containsExactly(Rule.TEXTURE_MEMORY);
        assertThat(fit.swaps()).containsExactly(big.identity());
    }

    @Test
    void noModIsBlamedForAChartThatIsTooDense() throws IOException {
        ChartSummary dense =
                new ChartSummary("", "", "", 0, 0, 600, 0, null, null, 0, 600, 600, List.of(), 0, 0, 0, 0, 0, 0);
        SceneFit fit = fit(List.of(mod("hall", ModType.ENVIRONMENT, 2, 2)), dense);
        assertThat(fit.broken()).containsExactly(Rule.PEAK_OBJECTS);
        assertThat(fit.swaps()).isEmpty();
    }

    private static SceneFit fit(List<LoadedMod> mods, ChartSummary chart) {
        return SceneFit.judge(mods, chart, MOBILE, Set.of(TextureFormat.values()))
                .fit();
    }

    private LoadedMod mod(String id, ModType type, int lod1, int lod2) throws IOException {
        return pack(id, type, lod1, lod2).read(folder);
    }

    private static TinyPack pack(String id, ModType type, int lod1, int lod2) {
        TinyPack pack = new TinyPack(id, type).platform(Platform.MOBILE).levels(lod1 / 2, lod1 / 2, lod2 / 2);
        return pack.slot(SkinSlot.TARGET, pack.square(pack.unlit("white", "1,1,1,1", ""), "{}"));
    }
}
