package dev.cloudbaker.pipeline.read.intake;

import dev.cloudbaker.pack.profile.Limits;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Lists a folder, and stops as soon as it is over a limit. A link counts only if it leads to a file inside. */
final class FolderWalk extends SimpleFileVisitor<Path> {
    private final String uploadName;
    private final Path root;
    private final DiskFiles disk;
    private final Limits limits;
    private final List<UploadFile> files = new ArrayList<>();
    private final SortedSet<String> skipped = new TreeSet<>();
    private long bytes;

    private FolderWalk(String uploadName, Path root, DiskFiles disk, Limits limits) {
        this.disk = disk;
        this.uploadName = uploadName;
        this.root = root;
        this.limits = limits;
    }

    static Listing list(String uploadName, Path folder, DiskFiles disk, Limits limits, Notes notes) throws IOException {
        FolderWalk walk = new FolderWalk(uploadName, folder.toRealPath(), disk, limits);
        Files.walkFileTree(walk.root, walk);
        walk.skipped.forEach(name -> notes.add("Links that do not lead to a file in the upload were ignored", name));
        return new Listing(uploadName, walk.files);
    }

    /** Whether a path, once links are followed, is an ordinary file under a real folder. */
    static boolean isFileWithin(Path path, Path realRoot) throws IOException {
        return Files.isRegularFile(path) && path.toRealPath().startsWith(realRoot);
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return Screening.isClutter(nameOf(folder)) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        String name = nameOf(file);
        if (Screening.isClutter(name) || disk.leftOut().contains(file)) {
            return FileVisitResult.CONTINUE;
        }
        if (isFileWithin(file, root)) {
            long size = Files.size(file);
            bytes += size;
            files.add(disk.file(name, size, file));
        } else {
            skipped.add(name);
        }
        if (files.size() + skipped.size() > limits.entries()) {
            throw Screening.tooManyFiles(uploadName, limits);
        }
        Screening.checkUnpackedSize(uploadName, bytes, limits);
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException cause) {
        throw Refusal.bad(
                uploadName, "\"" + nameOf(file) + "\" cannot be read", "Change its permissions, or remove it");
    }

    private String nameOf(Path path) {
        return root.relativize(path).toString().replace(File.separatorChar, '/');
    }
}
