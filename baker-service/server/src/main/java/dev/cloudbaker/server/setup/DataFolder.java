package dev.cloudbaker.server.setup;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** A process's own folder. It is locked, so whatever lies in its scratch part at the start was left by a dead one. */
public final class DataFolder implements AutoCloseable {
    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    /** Creates or locks the folder, and empties its scratch part. */
    public static DataFolder claim(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            restrict(folder, "rwx------");
        }
        Path root = folder.toRealPath();
        FileChannel lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new ConfigurationException(
                    "Another Cloud Baker is using " + root + ". Stop it, or give this one its own data folder");
        }
        new Scratch(root.resolve("work")).close();
        Files.createDirectories(root.resolve("work/uploads"));
        return new DataFolder(root, lock);
    }

    public Path resolve(String name) {
        return root.resolve(name);
    }

    /** A new, empty folder. */
    public Scratch scratch() throws IOException {
        return new Scratch(Files.createTempDirectory(root.resolve("work"), ""));
    }

    /** The room left on its disk. */
    public long usableBytes() {
        return root.toFile().getUsableSpace();
    }

    /** Writes a file whole, readable by its owner alone. */
    public void writeSecret(String name, String text) throws IOException {
        try (Scratch scratch = scratch()) {
            Path file = Files.createFile(scratch.folder().resolve(name));
            restrict(file, "rw-------");
            Files.writeString(file, text, StandardOpenOption.SYNC);
            Files.move(file, resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static void restrict(Path path, String permissions) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        }
    }
}
