package dev.cloudbaker.cli.remote;

import dev.cloudbaker.cli.terminal.BadInput;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs a mod's folder for upload. Hidden files and links stay behind, since they may hold what is not the mod's. */
final class FolderZip {
    private FolderZip() {}

    static void write(Path folder, Path zip, Consumer<Path> leftOut) throws IOException {
        Path root = folder.toRealPath();
        List<Path> files = list(root, leftOut);
        if (files.isEmpty()) {
            throw new BadInput(folder + " has no files to upload");
        }
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
            out.setLevel(Deflater.BEST_SPEED);
            for (Path file : files) {
                ZipEntry entry = new ZipEntry(root.relativize(file).toString().replace(File.separatorChar, '/'));
                entry.setTime(Files.getLastModifiedTime(file).toMillis());
                out.putNextEntry(entry);
                Files.copy(file, out);
            }
        }
    }

    private static List<Path> list(Path root, Consumer<Path> leftOut) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                if (folder.equals(root) || !isHidden(folder)) {
                    return FileVisitResult.CONTINUE;
                }
                leftOut.accept(root.relativize(folder));
                return FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isHidden(file)) {
                    files.add(file);
                } else {
                    leftOut.accept(root.relativize(file));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(null);
        return files;
    }

    private static boolean isHidden(Path path) {
        return path.toFile().getName().startsWith(".");
    }
}
