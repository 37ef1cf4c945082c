package dev.cloudbaker.server.setup;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/**
 * Where a process keeps its files. The folder may hold other people's too, so only what lies in {@link #TEMPORARY} is
 * ever cleared away. It is locked, so scratch files that are there at the start were left by a dead process.
 */
public final class DataFolder implements AutoCloseable {
    /** {@code application.properties} names this too. */
    public static final String TEMPORARY = ".baker-temporary";

    private static final String MARKER = "made-by-cloud-baker.txt";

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
        DataFolder data = new DataFolder(root, lock);
        try {
            markAsOurs(root.resolve(TEMPORARY));
            new Scratch(data.scratchRoot()).close();
            Files.createDirectories(data.scratchRoot().resolve("uploads"));
        } catch (IOException | ConfigurationException e) {
            lock.close();
            throw e;
        }
        return data;
    }

    /** Holds all that is emptied at each start. It is on the same disk as the rest. */
    public Path scratchRoot() {
        return root.resolve(TEMPORARY).resolve("scratch");
    }

    /** Holds each creator's cache of earlier bakes' work, which outlasts a restart. */
    public Path bakeCaches() {
        return root.resolve(TEMPORARY).resolve("textures");
    }

    public Path resolve(String name) {
        return root.resolve(name);
    }

    /** A new, empty folder. */
    public Scratch scratch() throws IOException {
        return new Scratch(Files.createTempDirectory(scratchRoot(), ""));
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
        // The rename lasts once its folder does. Windows neither needs nor allows this.
        if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel folder = FileChannel.open(root)) {
                folder.force(true);
            }
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static void markAsOurs(Path folder) throws IOException {
        if (Files.exists(folder.resolve(MARKER))) {
            return;
        }
        // Quarkus may have made its empty folder for uploads already.
        try (Stream<Path> others = Files.walk(Files.createDirectories(folder))) {
            if (others.anyMatch(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))) {
                throw new ConfigurationException(folder + " holds files that Cloud Baker did not make, and it needs"
                        + " that name for its scratch files. Move them, or choose another data folder");
            }
        }
        Files.writeString(folder.resolve(MARKER), "Cloud Baker deletes files in this folder. Keep nothing here.\n");
    }

    private static void restrict(Path path, String permissions) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        }
    }
}
