package dev.cloudbaker.loader.gl;

import static org.lwjgl.opengl.GL33C.*;

/** A framebuffer with colour and depth. The real one and the hidden one differ only in size. */
final class RenderTarget implements AutoCloseable {
    private final Screen screen;
    private final int framebuffer = glGenFramebuffers();
    private final int colour;
    private final int depth;

    RenderTarget(Screen screen) {
        this.screen = screen;
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        colour = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
        depth = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
        // Touching its memory now keeps that out of the first frame.
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    boolean isComplete() {
        bind();
        return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }

    void bind() {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, screen.width(), screen.height());
    }

    void copyTo(RenderTarget other) {
        copyTo(other.framebuffer);
    }

    void copyTo(int otherFramebuffer) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, otherFramebuffer);
        glBlitFramebuffer(
                0,
                0,
                screen.width(),
                screen.height(),
                0,
                0,
                screen.width(),
                screen.height(),
                GL_COLOR_BUFFER_BIT,
                GL_NEAREST);
    }

    @Override
    public void close() {
        glDeleteFramebuffers(framebuffer);
        glDeleteRenderbuffers(colour);
        glDeleteRenderbuffers(depth);
    }

    private int attach(int point, int format) {
        int buffer = glGenRenderbuffers();
        int samples = screen.samples() > 1 ? Math.min(screen.samples(), glGetInteger(GL_MAX_SAMPLES)) : 0;
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, screen.width(), screen.height());
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
        return buffer;
    }
}
