package dev.cloudbaker.pipeline.read.intake;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * How an upload's files are read from disk.
 *
 * @param scratch where they are unpacked or copied until the upload is closed
 * @param leftOut the real paths of files that are no part of it: an earlier bake's results within its folder
 * @param onRead told of each file just before it is read, from any thread
 */
public record DiskFiles(Path scratch, Set<Path> leftOut, Consumer<Path> onRead) {
    /** The file is read from a copy, as its creator may save it again during the bake. */
    UploadFile file(String name, long size, Path path) {
        return new UploadFile(name, size, () -> {
            onRead.accept(path);
            Path temporary =
                    Files.createDirectories(scratch).resolve(UUID.randomUUID().toString());
            try (FileChannel original = FileChannel.open(path);
                    FileChannel copy = FileChannel.open(temporary, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE)) {
                for (long moved = 1; moved > 0 && copy.size() < size; ) {
                    moved = original.transferTo(copy.size(), size - copy.size(), copy);
                }
                return copy.map(FileChannel.MapMode.READ_ONLY, 0, copy.size());
            }
        });
    }
}
