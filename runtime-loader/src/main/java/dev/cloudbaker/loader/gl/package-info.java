/** The renderer for OpenGL 3.3 core, and the window or headless context that it draws in. It needs LWJGL. */
@NullMarked
package dev.cloudbaker.loader.gl;

import org.jspecify.annotations.NullMarked;
