package dev.cloudbaker.server.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** Keeps files in a folder. They arrive by a rename from {@code staging}, which is on the same disk. */
public final class LocalBlobStore implements BlobStore {
    private static final String PART = "file store";

    private final Path root;
    private final Path staging;

    public LocalBlobStore(Path root, Path staging) {
        this.root = root;
        this.staging = staging;
    }

    @Override
    public void put(String hash, Path file) {
        Path target = pathOf(hash);
        Path folder = Objects.requireNonNull(target.getParent());
        try {
            Path staged = Files.move(file, staging.resolve(UUID.randomUUID().toString()));
            try {
                flush(staged, StandardOpenOption.WRITE);
                Files.createDirectories(folder);
                Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(staged);
            }
            // The rename lasts once its folders do. Windows neither needs nor allows this.
            if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                flush(folder, StandardOpenOption.READ);
                flush(root, StandardOpenOption.READ);
            }
        } catch (IOException e) {
            throw new Unavailable(PART, e);
        }
    }

    @Override
    public void copyTo(String hash, Path target) {
        try {
            Files.copy(pathOf(hash), target);
        } catch (IOException e) {
            throw new Unavailable(PART, e);
        }
    }

    @Override
    public byte[] read(String hash) {
        try {
            return Files.readAllBytes(pathOf(hash));
        } catch (IOException e) {
            throw new Unavailable(PART, e);
        }
    }

    @Override
    public Location locate(String hash, String saveAs) {
        Path file = pathOf(hash);
        if (!Files.exists(file)) {
            throw new Unavailable(PART, new NoSuchFileException(file.toString()));
        }
        return new OnDisk(file);
    }

    @Override
    public void delete(String hash) {
        try {
            Files.deleteIfExists(pathOf(hash));
        } catch (IOException e) {
            throw new Unavailable(PART, e);
        }
    }

    @Override
    public void close() {}

    private Path pathOf(String hash) {
        return root.resolve(hash.substring(0, 2)).resolve(hash);
    }

    private static void flush(Path path, StandardOpenOption access) throws IOException {
        try (FileChannel channel = FileChannel.open(path, access)) {
            channel.force(true);
        }
    }
}
