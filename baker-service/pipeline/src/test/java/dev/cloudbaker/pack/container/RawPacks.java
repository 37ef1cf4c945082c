package dev.cloudbaker.pack.container;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;

/** Writes a well-formed container round any entries, which the public writer rightly will not do. */
public final class RawPacks {
    private RawPacks() {}

    public static Path write(String modId, Map<String, ByteBuffer> entries, Path file) throws IOException {
        PackWriter.writeEntries(modId, entries, file);
        return file;
    }
}
