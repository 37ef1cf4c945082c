package dev.cloudbaker.loader.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Writes a file so that a reader finds all of it or none. */
public final class WholeFile {
    private WholeFile() {}

    /** Replaces the file, making its folder if need be. Only its owner can read it. */
    public static void write(Path file, byte[] content) throws IOException {
        Path folder = Files.createDirectories(
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
        Path draft = Files.createTempFile(folder, "draft", ".tmp");
        try {
            Files.write(draft, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
