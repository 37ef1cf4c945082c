package dev.cloudbaker.loader.gl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.loader.fixture.Games;
import dev.cloudbaker.loader.jukebox.Gameplay;
import dev.cloudbaker.loader.jukebox.Jukebox;
import dev.cloudbaker.loader.jukebox.Selection;
import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.stage.View;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.lwjgl.opengl.GL33C;

/** A jukebox on real, headless OpenGL. */
final class Rig implements AutoCloseable {
    static final int SIDE = 64;

    private final EglContext context = openContext();
    private final Canvas canvas = new Canvas(new Screen(SIDE, SIDE, 1));
    private final FrameMonitor monitor = Games.quietMonitor();
    private final int[] pixels = new int[SIDE * SIDE];

    final GlRenderer renderer;
    final Jukebox jukebox;

    Rig() throws IOException {
        this(EnumSet.allOf(TextureFormat.class), Variant::file);
    }

    Rig(Set<TextureFormat> allowed, UnaryOperator<String> shaderFiles) throws IOException {
        renderer = new GlRenderer(canvas, monitor, allowed, shaderFiles);
        jukebox = new Jukebox(renderer, monitor, Jukebox.Settings.defaults());
    }

    static EglContext openContext() {
        try {
            return EglContext.open();
        } catch (GlUnavailableException e) {
            Prerequisites.require(false, "Mesa's EGL (" + e.getMessage() + ")");
            throw new AssertionError(e);
        }
    }

    /** Draws one frame of a pack's overview. */
    Rig look(Path pack) throws IOException {
        Games.load(jukebox, Selection.unsigned(List.of(pack)).withView(View.OVERVIEW));
        Gameplay game = jukebox.play();
        game.camera().lens(40, SIDE, SIDE);
        game.beginFrame(0);
        game.draw();
        game.endFrame();
        canvas.read(pixels);
        jukebox.exit();
        return this;
    }

    /** Red, green and blue of the last look, this many pixels above its middle. */
    int[] rgb(int above) {
        return channels(pixels[(SIDE / 2 + above) * SIDE + SIDE / 2]);
    }

    int[] corner() {
        return channels(pixels[0]);
    }

    private static int[] channels(int argb) {
        return new int[] {argb >> 16 & 255, argb >> 8 & 255, argb & 255};
    }

    @Override
    public void close() {
        jukebox.close();
        renderer.close();
        canvas.close();
        int error = GL33C.glGetError();
        context.close();
        assertThat(error).as("glGetError").isZero();
    }
}
