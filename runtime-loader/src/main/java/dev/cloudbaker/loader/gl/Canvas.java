package dev.cloudbaker.loader.gl;

import static org.lwjgl.opengl.GL33C.*;

/** The picture that a {@link GlRenderer} draws, and the ways to get it to the eye. */
public final class Canvas implements AutoCloseable {
    private static final int HIDDEN_SIDE = 16;

    final RenderTarget real;
    final RenderTarget hidden;

    private final Screen screen;
    private final RenderTarget resolved;

    /** Makes a canvas on the current context. */
    public Canvas(Screen screen) throws GlUnavailableException {
        this.screen = screen;
        real = new RenderTarget(screen);
        hidden = new RenderTarget(new Screen(HIDDEN_SIDE, HIDDEN_SIDE, screen.samples()));
        resolved = screen.samples() > 1 ? new RenderTarget(new Screen(screen.width(), screen.height(), 1)) : real;
        if (!real.isComplete()) {
            close();
            throw new GlUnavailableException("The GPU cannot draw " + screen.width() + " by " + screen.height()
                    + " pixels. Choose a smaller size");
        }
    }

    public Screen screen() {
        return screen;
    }

    /** Draws a loading screen: a bar that is this full, from 0 to 1. */
    public void drawProgress(double fraction) {
        real.bind();
        glClearColor(0.03f, 0.02f, 0.07f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glEnable(GL_SCISSOR_TEST);
        bar(1, 0.15f, 0.13f, 0.25f);
        bar(fraction, 0.2f, 0.6f, 1);
        glDisable(GL_SCISSOR_TEST);
    }

    /** Copies the picture to the window, which must be of the same size. */
    public void present() {
        resolve();
        resolved.copyTo(0);
    }

    /** Reads the picture as ARGB, bottom row first, into an array of one int for each pixel. */
    public void read(int[] pixels) {
        if (pixels.length != screen.width() * screen.height()) {
            throw new IllegalArgumentException("The array must have one int for each pixel");
        }
        resolve();
        resolved.bind();
        glReadPixels(0, 0, screen.width(), screen.height(), GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    }

    @Override
    public void close() {
        hidden.close();
        real.close();
        if (screen.samples() > 1) {
            resolved.close();
        }
    }

    private void resolve() {
        if (screen.samples() > 1) {
            real.copyTo(resolved);
        }
    }

    private void bar(double fraction, float red, float green, float blue) {
        glScissor(
                screen.width() / 4,
                screen.height() / 2,
                (int) (screen.width() * fraction / 2),
                screen.height() / 80 + 1);
        glClearColor(red, green, blue, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
}
