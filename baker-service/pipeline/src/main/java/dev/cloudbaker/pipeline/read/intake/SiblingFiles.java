package dev.cloudbaker.pipeline.read.intake;

import dev.cloudbaker.pack.profile.Limits;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One model file, and what it refers to beside and below it. Only folders that a reference names are looked into. */
final class SiblingFiles implements FileTree {
    private final UploadFile model;
    private final Path root;
    private final DiskFiles disk;
    private final Limits limits;
    private final Map<Path, Map<String, List<Path>>> folders = new HashMap<>();
    private final Map<Path, UploadFile> reached = new HashMap<>();
    private long bytes;

    SiblingFiles(UploadFile model, Path folder, DiskFiles disk, Limits limits) throws IOException {
        this.disk = disk;
        this.model = model;
        this.root = folder.toRealPath();
        this.limits = limits;
        this.bytes = model.size();
    }

    @Override
    public List<UploadFile> files() {
        return List.of(model);
    }

    @Override
    public synchronized List<UploadFile> at(String path) {
        try {
            List<Path> matches = List.of(root);
            for (String part : Names.folded(path).split("/", -1)) {
                List<Path> deeper = new ArrayList<>();
                for (Path folder : matches) {
                    deeper.addAll(children(folder).getOrDefault(part, List.of()));
                }
                matches = deeper;
            }
            List<UploadFile> files = new ArrayList<>();
            for (Path match : matches) {
                if (FolderWalk.isFileWithin(match, root)) {
                    files.add(reach(match));
                }
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A folder's content by folded name. A link to a folder is not entered, so a path cannot loop or lead out. */
    private Map<String, List<Path>> children(Path folder) throws IOException {
        Map<String, List<Path>> children = folders.get(folder);
        if (children == null) {
            children = Map.of();
            if (Files.isDirectory(folder) && !Files.isSymbolicLink(folder) && Files.isReadable(folder)) {
                try (Stream<Path> list = Files.list(folder)) {
                    children = list.collect(Collectors.groupingBy(
                            child -> Names.folded(child.getFileName().toString())));
                }
            }
            folders.put(folder, children);
        }
        return children;
    }

    private UploadFile reach(Path path) throws IOException {
        UploadFile file = reached.get(path);
        if (file == null) {
            String name = root.relativize(path).toString().replace(File.separatorChar, '/');
            file = disk.file(Names.composed(name), Files.size(path), path);
            bytes += file.size();
            Screening.checkUnpackedSize(model.name(), bytes, limits);
            reached.put(path, file);
        }
        return file;
    }
}
