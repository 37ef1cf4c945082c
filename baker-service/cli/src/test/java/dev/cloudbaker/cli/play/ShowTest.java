package dev.cloudbaker.cli.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.cli.Outcome;
import dev.cloudbaker.cli.ShowMods;
import dev.cloudbaker.loader.gl.Canvas;
import dev.cloudbaker.loader.gl.EglContext;
import dev.cloudbaker.loader.gl.GlRenderer;
import dev.cloudbaker.loader.gl.Screen;
import dev.cloudbaker.loader.jukebox.Gameplay;
import dev.cloudbaker.loader.jukebox.Jukebox;
import dev.cloudbaker.loader.jukebox.Selection;
import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.monitor.MonitorSettings;
import dev.cloudbaker.loader.monitor.RuntimeProbe;
import dev.cloudbaker.loader.stage.Channel;
import dev.cloudbaker.pack.chart.Chart;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.glb.SceneEntry;
import dev.cloudbaker.pack.io.WholeFile;
import dev.cloudbaker.pack.manifest.PlayerView;
import dev.cloudbaker.testing.KhronosValidator;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From an upload to pixels: channels, material animation, and skins' hands, arrows and effects. */
class ShowTest {
    private static final int WIDTH = 192;
    private static final int HEIGHT = 108;
    private static final Vector3f TIP = new Vector3f(-1, 2.3f, -1);

    @TempDir
    static Path folder;

    private final int[] pixels = new int[WIDTH * HEIGHT];
    private EglContext context;
    private Canvas canvas;
    private GlRenderer renderer;
    private Jukebox jukebox;
    private Gameplay game;

    @BeforeAll
    static void bake() throws IOException {
        Plays.requireOpenGl();
        ShowMods.write(folder);
        ShowMods.NAMES.forEach(mod -> Plays.bake(folder.resolve(mod), folder.resolve("baked-" + mod)));
    }

    @BeforeEach
    void open() throws IOException {
        context = EglContext.open();
        canvas = new Canvas(new Screen(WIDTH, HEIGHT, 1));
        FrameMonitor monitor =
                new FrameMonitor(MonitorSettings.of(60, RuntimeProbe.NONE).withLog(line -> {}));
        renderer = new GlRenderer(canvas, monitor);
        jukebox = new Jukebox(renderer, monitor, Jukebox.Settings.defaults());
    }

    @AfterEach
    void close() {
        jukebox.close();
        renderer.close();
        canvas.close();
        context.close();
    }

    @Test
    void theChartAndTheGameDriveChannelsThatShareOneDraw() throws IOException {
        play("panels", "cues");
        assertThat(panelsAt(0.1)).containsExactly("", "g", "b", "g", "");
        assertThat(hue(-3, 3.6f, -4)).as("the black panel").isEmpty();
        // The four lit panels, the belt, the beam, the sky and the hands. There is no track.
        assertThat(renderer.drawCalls()).isEqualTo(5);
        assertThat(panelsAt(1.1)).containsExactly("b", "g", "r", "rb", "");
        assertThat(hue(-3, 3.6f, -4)).as("the black panel").isEqualTo("b");
        assertThat(panelsAt(6.99).get(4)).isEmpty();
        assertThat(panelsAt(7.1).get(4)).isEqualTo("rgb");

        game.channels().get("sign").set(1, 1, 0);
        game.channels().get("ring").set(0, 1, 1);
        assertThat(panelsAt(7.2)).startsWith("gb", "rg");
        game.channels().values().forEach(Channel::release);
        assertThat(panelsAt(7.3)).startsWith("b", "g");

        assertThat(List.of(panelsAt(10.05).get(0), panelsAt(10.2).get(0))).containsExactly("", "b");
        jukebox.setCalm(true);
        assertThat(List.of(panelsAt(11.05), panelsAt(11.2)))
                .allSatisfy(panels -> assertThat(panels).startsWith("b", "g", "rb"));
        assertThat(jukebox.endSong().firstUses()).isZero();
    }

    @Test
    void withoutASongStrongRedStaysRedAsInTheReport() throws IOException {
        play("panels");
        assertThat(panelsAt(0)).containsExactly("r", "g", "b", "g", "rgb");
        assertThat(pixel(panel(0)) & 0xFF).isLessThan(30);
        int start = Plays.read(folder.resolve("baked-panels/report.json"))
                .at("/platforms/mobile/startingLod")
                .asInt();
        for (String picture : List.of("source", "mobile-lod" + start)) {
            assertThat(panelsIn(picture + "-player-ahead")).as(picture).containsExactly("r", "g", "rb", "g", "rgb");
            assertThat(panelsIn(picture + "-player-channels").subList(0, 3))
                    .as(picture)
                    .containsExactly("g", "r", "");
        }
    }

    @Test
    void aSaberTakesEachHandsColourAndAnArrowKeepsItsOwn() throws IOException {
        play("twin", "cues");
        draw(2.9);
        assertThat(List.of(hue(-1, 1.5f, -1), hue(1, 1.5f, -1))).containsExactly("rb", "gb");
        assertThat(hue(1, 2.15f, -1)).as("the hilt").isEqualTo("g");
        game.placeHand(Chart.Hand.LEFT, new Matrix4f().translation(0, 0, 9));
        draw(2.9);
        assertThat(List.of(hue(-0.9f, 1.2f, -1), hue(-1.1f, 1.2f, -1))).containsExactly("g", "rb");
        // A note that is cut any way has the built-in dot, and no arrow.
        draw(5.9);
        assertThat(List.of(hue(-0.9f, 1.2f, -0.77f), hue(-0.95f, 1.08f, -1))).containsExactly("rgb", "rb");
        assertThat(jukebox.endSong().firstUses()).isZero();
    }

    @Test
    void eachHandHoldsItsOwnAndEffectsFollowATipAndFireOnAHit() throws IOException {
        play("odd", "cues");
        draw(0.5);
        assertThat(List.of(hue(-1, 1.5f, -1), hue(1, 1.5f, -1))).containsExactly("rg", "g");
        assertThat(List.of(hue(TIP.x, TIP.y, TIP.z), hue(-TIP.x, TIP.y, TIP.z)))
                .satisfiesExactly(
                        left -> assertThat(left).contains("r", "b"),
                        right -> assertThat(right).isEmpty());

        int[] withoutHit = draw(4).clone();
        jukebox.endSong();
        begin();
        draw(2.9);
        game.hit(game.targets().get(0));
        assertThat(draw(4)).as("after the built-in sparks have gone").isNotEqualTo(withoutHit);
        assertThat(jukebox.endSong().firstUses()).isZero();
        begin();
        assertThat(draw(4)).as("in the next play").isEqualTo(withoutHit);
    }

    @Test
    void thePacksAreValidGltf() throws IOException, InterruptedException {
        Path glb = folder.resolve("panels.glb");
        WholeFile.write(glb, WholeFile.of(List.of(SceneEntry.read(Pack.open(pack("panels"))))));
        Path exported = folder.resolve("exported.glb");
        assertThat(Outcome.of("export", pack("panels"), "--out", exported).exit())
                .isZero();
        assertThat(KhronosValidator.errors(List.of(glb, exported)).values()).allMatch(List::isEmpty);
    }

    private static Path pack(String mod) {
        return folder.resolve("baked-" + mod + "/mobile.pck");
    }

    private void play(String... mods) throws IOException {
        jukebox.select(Selection.unsigned(Stream.of(mods).map(ShowTest::pack).toList()));
        while (!jukebox.load()) {
            Thread.onSpinWait();
        }
        begin();
    }

    /** The hands point up, to the left and the right, or lie behind the player if the mod has no sabers. */
    private void begin() {
        game = jukebox.play();
        game.camera().lens(PlayerView.VERTICAL_DEGREES, WIDTH, HEIGHT);
        game.camera().followPlayer(0);
        float z = game.channels().containsKey("ring") ? 9 : -1;
        game.placeHand(Chart.Hand.LEFT, new Matrix4f().translation(-1, 1.5f, z).rotateX((float) Math.PI / 2));
        game.placeHand(Chart.Hand.RIGHT, new Matrix4f().translation(1, 1.5f, z).rotateX((float) Math.PI / 2));
    }

    private int[] draw(double seconds) {
        game.beginFrame(seconds);
        game.draw();
        game.endFrame();
        canvas.read(pixels);
        return pixels;
    }

    private List<String> panelsAt(double seconds) {
        draw(seconds);
        return IntStream.range(0, 5).mapToObj(i -> hue(pixel(panel(i)))).toList();
    }

    private List<String> panelsIn(String picture) throws IOException {
        BufferedImage image = ImageIO.read(
                folder.resolve("baked-panels/pictures/" + picture + ".webp").toFile());
        return IntStream.range(0, 5)
                .mapToObj(i -> onScreen(panel(i)))
                .map(at -> hue(image.getRGB(
                        (int) Math.floor(at.x * image.getWidth()), (int) Math.floor((1 - at.y) * image.getHeight()))))
                .toList();
    }

    private static Vector3f panel(int number) {
        return new Vector3f(1.5f * number - 3, 2.5f, -4);
    }

    private Vector3f onScreen(Vector3f place) {
        return game.camera()
                .viewProjection()
                .transformProject(place, new Vector3f())
                .add(1, 1, 0)
                .div(2);
    }

    private int pixel(Vector3f place) {
        Vector3f at = onScreen(place);
        return pixels[(int) Math.floor(at.y * HEIGHT) * WIDTH + (int) Math.floor(at.x * WIDTH)];
    }

    private String hue(float x, float y, float z) {
        return hue(pixel(new Vector3f(x, y, z)));
    }

    /** Which of red, green and blue are bright. */
    private static String hue(int rgb) {
        return ((rgb >> 16 & 255) > 150 ? "r" : "")
                + ((rgb >> 8 & 255) > 150 ? "g" : "")
                + ((rgb & 255) > 150 ? "b" : "");
    }
}
