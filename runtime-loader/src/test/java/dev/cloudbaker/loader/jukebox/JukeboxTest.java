package dev.cloudbaker.loader.jukebox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.loader.fixture.Games;
import dev.cloudbaker.loader.fixture.RecordingRenderer;
import dev.cloudbaker.loader.fixture.TinyPack;
import dev.cloudbaker.loader.fixture.TinyShow;
import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.monitor.MonitorSettings;
import dev.cloudbaker.loader.monitor.RunSummary;
import dev.cloudbaker.loader.monitor.RuntimeProbe;
import dev.cloudbaker.loader.pool.Pool;
import dev.cloudbaker.loader.render.Part;
import dev.cloudbaker.loader.stage.SceneFit;
import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.Strike;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.signature.TrustedKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JukeboxTest {
    @TempDir
    Path folder;

    private final RecordingRenderer renderer = new RecordingRenderer();
    private final FrameMonitor monitor = new FrameMonitor(MonitorSettings.of(60, RuntimeProbe.NONE)
            .withClock(() -> renderer.nanos)
            .withLog(line -> {}));

    @AutoClose
    private final Jukebox jukebox =
            new Jukebox(renderer, monitor, Jukebox.Settings.defaults().withClock(() -> renderer.nanos));

    private Selection show;

    @BeforeEach
    void writePacks() throws IOException {
        show = Selection.unsigned(TinyShow.packs(folder));
    }

    @Test
    void aPlayAndAReplayOnlyDrawAndExitFreesEverything() throws IOException {
        Games.load(jukebox, show);
        renderer.calls.clear();
        Games.play(jukebox, 30);
        assertThat(jukebox.phase()).isEqualTo(Phase.END_SCREEN);
        Games.play(jukebox, 30);
        assertThat(renderer.calls).hasSize(60).containsOnly("draw");
        jukebox.exit();
        assertThat(renderer.calls).endsWith("free");
        assertThat(jukebox.phase()).isEqualTo(Phase.MENU);
        assertThat(jukebox.programme()).isEmpty();
    }

    @Test
    void loadingDuringGameplayIsAnErrorAndSoIsPlayingTooSoonOrTooLate() throws IOException {
        jukebox.select(show);
        assertThatThrownBy(jukebox::play).hasMessageContaining("call load()");
        jukebox.exit();
        Games.load(jukebox, show);
        Gameplay game = jukebox.play();
        assertThatThrownBy(() -> jukebox.select(show))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("GAMEPLAY");
        assertThatThrownBy(jukebox::load).isInstanceOf(IllegalStateException.class);
        assertThat(jukebox.phase()).isEqualTo(Phase.GAMEPLAY);
        jukebox.exit();
        assertThatThrownBy(game::draw).hasMessageContaining("has ended");
    }

    @Test
    void loadingGoesInSlicesOfThreeMillisecondsAndItsProgressOnlyRises() throws IOException {
        renderer.nanosPerCall = 500_000;
        jukebox.select(show);
        List<Double> progress = new ArrayList<>();
        for (boolean warm = false; !warm; progress.add(jukebox.progress())) {
            long before = renderer.nanos;
            warm = jukebox.load();
            assertThat(renderer.nanos - before).isLessThanOrEqualTo(3_500_000);
        }
        assertThat(progress).isSorted().endsWith(1.0);
        assertThat(progress.stream().distinct()).hasSizeGreaterThan(10);
    }

    @Test
    void theWarmUpEndsWithThreeWholeFramesAndLeavesNothingInTheLanes() throws IOException {
        Games.load(jukebox, show);
        assertThat(renderer.calls).endsWith("hidden draw", "hidden frame", "hidden frame", "hidden frame");
        assertThat(renderer.warmed)
                .extracting(Part::name)
                .contains("hall: dust", "built-in: sparks", "built-in: wall", "built-in: bomb", "tiles: tile");
        assertThat(renderer.warmed)
                .filteredOn(part -> part.name().equals("hall: glass"))
                .extracting(part -> part.primitive().triangles())
                .containsExactlyInAnyOrder(8, 4, 2);
        Gameplay game = jukebox.play();
        assertThat(game.targets().use()).isEqualTo(new Pool.Use(20, 0));
        assertThat(game.effects().size() + game.hits()).isZero();
    }

    @Test
    void aShaderThatHangsIsGivenUpOnAndTheRestAreWarmed() throws IOException {
        RecordingRenderer stuck = new RecordingRenderer() {
            @Override
            public boolean compile(Part part) {
                nanos += 1_000_000_000;
                return !part.name().equals("tiles: tile");
            }
        };
        try (Jukebox other =
                new Jukebox(stuck, monitor, Jukebox.Settings.defaults().withClock(() -> stuck.nanos))) {
            Games.load(other, show);
        }
        assertThat(stuck.fallbacks).extracting(Part::name).containsExactly("tiles: tile");
        assertThat(stuck.warmed).containsAll(stuck.fallbacks).hasSizeGreaterThan(10);
    }

    @Test
    void exitCancelsADownloadThatIsUnderWay() throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch interrupted = new CountDownLatch(1);
        jukebox.select(Selection.of(progress -> {
            started.countDown();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                interrupted.countDown();
            }
            throw new IOException("Cancelled");
        }));
        started.await();
        assertThat(jukebox.load()).isFalse();
        jukebox.exit();
        assertThat(interrupted.await(1, TimeUnit.MINUTES)).isTrue();
        Games.load(jukebox, show);
    }

    @Test
    void aFrameOfOverSixteenMillisecondsIsAStrikeAgainstTheActiveMods() throws IOException {
        Games.load(jukebox, show);
        Gameplay game = jukebox.play();
        long[] nanos = {16_000_000, 16_000_001, 1_000_000, 90_000_000};
        for (int frame = 0; frame < nanos.length; frame++) {
            if (frame == 3) {
                game.pause();
            }
            renderer.nanosPerCall = nanos[frame];
            game.beginFrame(frame);
            game.draw();
            game.endFrame();
        }
        RunSummary run = jukebox.endSong();
        assertThat(run.frames()).as("a paused frame is not timed").isEqualTo(3);
        assertThat(run.strikes()).extracting(Strike::songSeconds).containsExactly(1.0);
        assertThat(run.packs()).extracting(ActivePack::modId).containsExactly("hall", "dancer", "tiles", "tune");
    }

    @Test
    void theFullestChartIsPlayedUnlessAnotherIsNamed() throws IOException {
        Games.load(jukebox, show);
        assertThat(jukebox.programme().orElseThrow().chart().difficulty()).isEqualTo("Expert");
        jukebox.exit();
        Games.load(jukebox, show.withDifficulty("standard/easy"));
        assertThat(jukebox.programme().orElseThrow().chart().difficulty()).isEqualTo("Easy");
        jukebox.exit();
        assertRefused(
                show.withDifficulty("Hard"),
                "tune.pck has no difficulty Hard. Choose one of Standard/Easy, Standard/Expert");
    }

    @Test
    void swappingWhatTheBudgetNamesLeavesASceneThatFits() throws IOException {
        Path heavy = new TinyPack("heavy", ModType.COSMETIC)
                .claimingTextureBytes(1 << 30)
                .write(folder);
        Selection selection = Selection.unsigned(List.of(heavy, folder.resolve("hall.pck")));
        Games.load(jukebox, selection);
        SceneFit fit = jukebox.programme().orElseThrow().fit();
        assertThat(fit.fits()).isFalse();
        jukebox.exit();
        Games.load(jukebox, selection.without(fit.swaps()));
        assertThat(jukebox.programme().orElseThrow().fit().fits()).isTrue();
        assertThat(Games.play(jukebox, 1).packs()).extracting(ActivePack::modId).containsExactly("hall");
    }

    @Test
    void aSelectionThatCannotBePlayedNamesItsFileAndReturnsToTheMenu() throws IOException {
        Path tune = folder.resolve("tune.pck");
        assertRefused(Selection.unsigned(List.of(tune, TinyShow.song("other", folder))), "other.pck are both songs");
        assertRefused(Selection.signedBy(new TrustedKeys(List.of()), List.of(tune)), "tune.pck");

        TinyPack noMaterial = new TinyPack("hollow", ModType.COSMETIC);
        noMaterial.square(7, "{}");
        assertRefused(
                Selection.unsigned(List.of(noMaterial.write(folder))), "hollow.pck has a scene that cannot be read");

        TinyPack torn = new TinyPack("torn", ModType.COSMETIC);
        torn.square(torn.add("/materials", "{'emissiveTexture':{'index':" + torn.texture(new byte[9]) + "}}"), "{}");
        assertRefused(Selection.unsigned(List.of(torn.write(folder))), "torn.pck, textures/t0.ktx2");
    }

    private void assertRefused(Selection selection, String message) {
        assertThatThrownBy(() -> Games.load(jukebox, selection))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(message);
        assertThat(jukebox.phase()).isEqualTo(Phase.MENU);
    }
}
