package dev.cloudbaker.loader.gl;

import java.io.IOException;

/** This machine cannot give the OpenGL that was asked for. The message says what to do. */
public final class GlUnavailableException extends IOException {
    private static final long serialVersionUID = 1L;

    GlUnavailableException(String message) {
        super(message);
    }

    GlUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
