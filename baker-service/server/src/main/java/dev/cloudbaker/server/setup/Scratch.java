package dev.cloudbaker.server.setup;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** A folder that closing deletes. Links in it are removed, never followed. */
public record Scratch(Path folder) implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Scratch.class);

    @Override
    public void close() {
        try {
            delete(folder);
        } catch (IOException | UncheckedIOException e) {
            LOG.warnf("%s stays until the next start: %s", folder, e);
        }
    }

    private static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            // A bake process may have taken these away.
            File folder = path.toFile();
            folder.setReadable(true);
            folder.setWritable(true);
            folder.setExecutable(true);
            List<Path> children;
            try (Stream<Path> listed = Files.list(path)) {
                children = listed.toList();
            }
            for (Path child : children) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }
}
