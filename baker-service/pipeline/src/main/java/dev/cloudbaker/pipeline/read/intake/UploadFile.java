package dev.cloudbaker.pipeline.read.intake;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;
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

    /** It is read from a copy in {@code scratch}, as its creator may save it again during the bake. */
    static UploadFile onDisk(String name, long size, Path path, Path scratch) {
        return new UploadFile(name, size, () -> {
            try (FileChannel original = FileChannel.open(path);
                    FileChannel copy = FileChannel.open(
                            Files.createDirectories(scratch)
                                    .resolve(UUID.randomUUID().toString()),
                            CREATE_NEW,
                            READ,
                            WRITE,
                            DELETE_ON_CLOSE)) {
                for (long moved = 1; moved > 0 && copy.size() < size; ) {
                    moved = original.transferTo(copy.size(), size - copy.size(), copy);
                }
                return copy.map(FileChannel.MapMode.READ_ONLY, 0, copy.size());
            }
        });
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
