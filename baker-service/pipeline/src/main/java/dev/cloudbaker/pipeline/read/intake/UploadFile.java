package dev.cloudbaker.pipeline.read.intake;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.AccessDeniedException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One file of an upload. Files are equal only to themselves. */
public final class UploadFile {
    /** Where the bytes come from. An archive's entry is unpacked only when it is first asked for. */
    interface Content {
        ByteBuffer load() throws IOException;
    }

    private final String name;
    private final long size;
    private final Content content;
    private @Nullable ByteBuffer bytes;
    private @Nullable String contentKey;
    private boolean wasRead;

    UploadFile(String name, long size, Content content) {
        this.name = name;
        this.size = size;
        this.content = content;
    }

    /** Its path within the upload, with forward slashes and without the folder that wraps everything. */
    public String name() {
        return name;
    }

    /** The last part of its name. */
    public String fileName() {
        return Names.fileName(name);
    }

    /** What follows the last dot, in lower case; empty if there is none. */
    public String extension() {
        String fileName = fileName();
        int dot = fileName.lastIndexOf('.');
        return dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    public long size() {
        return size;
    }

    /** A read-only, little-endian view of its own onto the memory-mapped bytes. */
    public synchronized ByteBuffer bytes() {
        wasRead = true;
        return load();
    }

    /** The SHA-256 of its bytes, in hex. Asking does not count as reading it. */
    synchronized String contentKey() {
        if (contentKey == null) {
            contentKey = Digests.sha256(load());
        }
        return contentKey;
    }

    private ByteBuffer load() {
        if (bytes == null) {
            if (size > Integer.MAX_VALUE) {
                throw Refusal.overLimit(name, "it is larger than 2 GiB, the most for one file", "Make it smaller");
            }
            try {
                bytes = content.load();
            } catch (AccessDeniedException e) {
                throw Refusal.bad(name, "there is no permission to read it", "Change its permissions");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return bytes.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    synchronized boolean wasRead() {
        return wasRead;
    }

    UploadFile renamed(String newName) {
        return new UploadFile(newName, size, content);
    }

    @Override
    public String toString() {
        return name;
    }
}
