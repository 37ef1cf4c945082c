package dev.cloudbaker.pack.container;

import java.io.IOException;
import java.nio.file.Path;

/** A pack that must not be used. The message names the file and the fault. */
public final class InvalidPackException extends IOException {
    private static final long serialVersionUID = 1L;

    public InvalidPackException(Path file, String fault) {
        super(file + " " + fault);
    }
}
