package dev.cloudbaker.loader.gl;

import static org.lwjgl.egl.EGL15.*;

import java.nio.IntBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;

/** An OpenGL context with no window or display server, current on the thread that opened it. */
public final class EglContext implements AutoCloseable {
    private static final int PLATFORM_SURFACELESS = 0x31DD;
    private static final String REMEDY =
            " Headless play needs EGL: on Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri";

    private final long display;
    private final long context;

    private EglContext(long display, long context) {
        this.display = display;
        this.context = context;
    }

    /** Opens OpenGL 3.3 core. A program uses either this or a {@link GlfwWindow}, never both. */
    public static EglContext open() throws GlUnavailableException {
        try {
            Configuration.OPENGL_CONTEXT_API.set("EGL");
            EglContext opened = open(EGL_OPENGL_API, EGL_OPENGL_BIT, new int[] {
                EGL_CONTEXT_MAJOR_VERSION,
                3,
                EGL_CONTEXT_MINOR_VERSION,
                3,
                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                EGL_NONE
            });
            GL.createCapabilities();
            return opened;
        } catch (LinkageError | IllegalStateException e) {
            throw new GlUnavailableException("The OpenGL libraries cannot be loaded." + REMEDY, e);
        }
    }

    static EglContext open(int api, int renderable, int[] attributes) throws GlUnavailableException {
        // LWJGL's own wrapper refuses the null native display that this platform takes.
        long getDisplay = EGL.getFunctionProvider().getFunctionAddress("eglGetPlatformDisplay");
        long display = getDisplay == 0 ? EGL_NO_DISPLAY : JNI.callPPP(PLATFORM_SURFACELESS, 0L, 0L, getDisplay);
        require(display != EGL_NO_DISPLAY && eglInitialize(display, new int[1], new int[1]), "no surfaceless display");
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer config = stack.callocPointer(1);
            IntBuffer wanted = stack.ints(EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, renderable, EGL_NONE);
            IntBuffer found = stack.ints(0);
            require(
                    eglBindAPI(api) && eglChooseConfig(display, wanted, config, found) && found.get(0) > 0,
                    "no OpenGL");
            long context = eglCreateContext(display, config.get(0), EGL_NO_CONTEXT, attributes);
            require(
                    context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
                    "no OpenGL 3.3");
            return new EglContext(display, context);
        }
    }

    @Override
    public void close() {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }

    private static void require(boolean holds, String lack) throws GlUnavailableException {
        if (!holds) {
            throw new GlUnavailableException("EGL offers " + lack + "." + REMEDY);
        }
    }
}
