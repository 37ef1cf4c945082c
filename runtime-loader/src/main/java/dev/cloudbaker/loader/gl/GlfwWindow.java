package dev.cloudbaker.loader.gl;

import static org.lwjgl.glfw.GLFW.*;

import org.lwjgl.glfw.GLFWVidMode;
import org.lwjgl.opengl.GL;

/** A window with an OpenGL 3.3 core context, current on the thread that opened it. On macOS that must be the first. */
public final class GlfwWindow implements AutoCloseable {
    private static final String REMEDY = " Run it on a desktop, or headless";

    private final long handle;
    private boolean spaceWasDown;

    private GlfwWindow(long handle) {
        this.handle = handle;
    }

    /** Opens a window of a fixed size, with vsync. */
    public static GlfwWindow open(String title, int width, int height) throws GlUnavailableException {
        if (!glfwInit()) {
            throw new GlUnavailableException("There is no display to open a window on." + REMEDY);
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        long handle = glfwCreateWindow(width, height, title, 0, 0);
        if (handle == 0) {
            glfwTerminate();
            throw new GlUnavailableException("A window with OpenGL 3.3 cannot be opened." + REMEDY);
        }
        glfwMakeContextCurrent(handle);
        glfwSwapInterval(1);
        GL.createCapabilities();
        return new GlfwWindow(handle);
    }

    /** The window's picture, whose pixels may be finer than the size that it was opened at. */
    public Screen screen(int samples) {
        int[] width = new int[1];
        int[] height = new int[1];
        glfwGetFramebufferSize(handle, width, height);
        return new Screen(width[0], height[0], samples);
    }

    /** The main display's refresh rate, or 60 if it does not say. */
    public int displayHz() {
        long monitor = glfwGetPrimaryMonitor();
        GLFWVidMode mode = monitor == 0 ? null : glfwGetVideoMode(monitor);
        return mode == null || mode.refreshRate() < 1 ? 60 : mode.refreshRate();
    }

    /** Shows the frame at the next vsync, and takes in events. */
    public void swap() {
        glfwSwapBuffers(handle);
        glfwPollEvents();
    }

    /** Whether the window was closed, or Escape is down. */
    public boolean wantsToClose() {
        return glfwWindowShouldClose(handle) || glfwGetKey(handle, GLFW_KEY_ESCAPE) == GLFW_PRESS;
    }

    /** Whether Space has gone down since this was last asked. */
    public boolean spacePressed() {
        boolean wasDown = spaceWasDown;
        spaceWasDown = glfwGetKey(handle, GLFW_KEY_SPACE) == GLFW_PRESS;
        return spaceWasDown && !wasDown;
    }

    @Override
    public void close() {
        glfwDestroyWindow(handle);
        glfwTerminate();
    }
}
