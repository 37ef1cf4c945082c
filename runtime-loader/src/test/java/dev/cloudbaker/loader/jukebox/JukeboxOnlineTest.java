package dev.cloudbaker.loader.jukebox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.loader.audio.Pcm;
import dev.cloudbaker.loader.audio.Speaker;
import dev.cloudbaker.loader.audio.Voice;
import dev.cloudbaker.loader.download.ModLibrary;
import dev.cloudbaker.loader.fixture.Games;
import dev.cloudbaker.loader.fixture.RecordingRenderer;
import dev.cloudbaker.loader.fixture.TinyShow;
import dev.cloudbaker.loader.reporting.PlayReporter;
import dev.cloudbaker.loader.service.MockServer;
import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.DeviceToken;
import dev.cloudbaker.pack.api.PackInfo;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.signature.SigningKey;
import dev.cloudbaker.pack.signature.TrustedKeys;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JukeboxOnlineTest {
    @TempDir
    Path folder;

    @AutoClose
    private final MockServer server = new MockServer();

    private final List<Voice> voices = new CopyOnWriteArrayList<>();
    private final Speaker speaker = new Speaker() {
        @Override
        public Pcm decode(ByteBuffer ogg) {
            return new Pcm(new short[4000], 1, 1000);
        }

        @Override
        public void connect(Voice voice) {
            voices.add(voice);
        }
    };

    @Test
    void theMenuHoldsThumbnailsAndOnePreviewUntilASelectionIsMade() throws IOException {
        server.route("/mods/tune/versions/1/thumbnail", MockServer.bytes(200, new byte[] {7}));
        server.route("/mods/tune/versions/1/preview", MockServer.bytes(200, new byte[] {8}));
        PackInfo pack = new PackInfo(1, PackStatus.PUBLISHED, "0".repeat(64), 1, 1, null);
        CatalogueEntry tune =
                new CatalogueEntry("tune", "Tune", ModType.SONG, null, "", Map.of(Platform.PC, pack), List.of());
        ModLibrary library = new ModLibrary(server.service(), Platform.PC, new TrustedKeys(List.of()), folder, 1 << 20);
        try (Jukebox jukebox = jukebox(Jukebox.Settings.defaults().withSpeaker(speaker))) {
            Menu menu = jukebox.openMenu(library);
            assertThat(menu.thumbnail(tune).join()).hasValue(new byte[] {7});
            assertThat(menu.preview(tune).join()).isTrue();
            assertThat(menu.preview(tune).join()).isTrue();
            assertThat(voices).extracting(Voice::isOver).containsExactly(true, false);

            jukebox.select(Selection.unsigned(List.of()));
            assertThat(voices).allMatch(Voice::isOver);
            assertThatThrownBy(() -> menu.thumbnail(tune)).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    void theSongSoundsFromItsFirstFrameAndResumesWhereTheGameSays() throws IOException {
        try (Jukebox jukebox = jukebox(Jukebox.Settings.defaults().withSpeaker(speaker))) {
            Games.load(jukebox, Selection.unsigned(List.of(TinyShow.song("tune", folder))));
            Gameplay game = jukebox.play();
            assertThat(heardAfterFrame(game, -1)).isNaN();
            assertThat(heardAfterFrame(game, 0.5)).isEqualTo(0.5);
            game.pause();
            assertThat(heardAfterFrame(game, 0.6)).isNaN();
            game.resume();
            assertThat(heardAfterFrame(game, 2)).isEqualTo(2);
        }
    }

    @Test
    void theEndScreenSendsOneReportOfTheSongUnlessALocalBakeWasInIt() throws Exception {
        BlockingQueue<PlayReport> received = new LinkedBlockingQueue<>();
        server.route("/devices", MockServer.json(201, new DeviceToken("device")));
        server.route("/plays", exchange -> {
            received.add(Json.MAPPER.readValue(exchange.getRequestBody(), PlayReport.class));
            MockServer.json(202, "").handle(exchange);
        });
        try (PlayReporter reporter = new PlayReporter(server.service(), folder);
                Jukebox jukebox = jukebox(Jukebox.Settings.defaults().withReporter(reporter))) {
            List<Path> local = TinyShow.packs(folder);
            Games.load(jukebox, Selection.unsigned(local));
            Games.play(jukebox, 5);
            jukebox.exit();

            Path signed = folder.resolve("signed.pck");
            SigningKey.generate().sign(Pack.open(TinyShow.song("published", folder)), signed);
            Games.load(jukebox, Selection.unsigned(List.of(signed)));
            Games.play(jukebox, 12);
            assertThat(received.poll(1, TimeUnit.MINUTES).frames()).isEqualTo(12);
            jukebox.exit();
            assertThat(reporter.sendWaiting().join()).isZero();
            assertThat(received).isEmpty();
        }
    }

    private double heardAfterFrame(Gameplay game, double seconds) {
        game.beginFrame(seconds);
        game.endFrame();
        voices.get(0).render(new short[100], 0);
        return game.heardSeconds();
    }

    private static Jukebox jukebox(Jukebox.Settings settings) {
        return new Jukebox(new RecordingRenderer(), Games.quietMonitor(), settings);
    }
}
