package dev.cloudbaker.pipeline.read.intake;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Limits;
import dev.cloudbaker.pipeline.cache.Fingerprint;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a creator handed in. Every reference in it is looked up here, so none can reach a file outside or a network. */
public final class Upload implements AutoCloseable {
    private static final String SPEC_NAME = "mod.json";
    /** The most folders of a stale path that are kept when looking for its file. */
    private static final int DEEPEST_TAIL = 4;

    /** All that a bake learned of the files: the paths that it looked up, and the names of those that it read. */
    public record Consulted(List<String> lookups, Set<String> read) {}

    private final String fileName;
    private final String name;
    private final FileTree tree;
    private final @Nullable ZipArchive archive;
    private final SortedSet<String> lookups = new TreeSet<>();
    private final Set<UploadFile> wanted = new HashSet<>();
    private final Map<String, List<UploadFile>> byFileName;
    private final ModSpec spec;

    private Upload(String fileName, String name, FileTree tree, @Nullable ZipArchive archive) {
        this.fileName = fileName;
        this.name = name;
        this.tree = tree;
        this.archive = archive;
        this.byFileName = tree.files().stream().collect(Collectors.groupingBy(file -> Names.folded(file.fileName())));
        this.spec = specFile().map(file -> ModSpecReader.read(file, this)).orElse(ModSpec.EMPTY);
    }

    /**
     * Opens a model file, a ZIP or a folder. A {@code mod.json} stands for its folder.
     *
     * @param scratch where its files are unpacked or copied until the upload is closed
     */
    public static Upload open(Path input, Path scratch, Limits limits, Notes notes) {
        return open(input, new DiskFiles(scratch, Set.of(), file -> {}), limits, notes);
    }

    /** The file or folder that is read for an input. A {@code mod.json} stands for its folder. */
    public static Path sourceOf(Path input) {
        Path path = input.toAbsolutePath().normalize();
        return Files.isRegularFile(path) && SPEC_NAME.equalsIgnoreCase(String.valueOf(path.getFileName()))
                ? Objects.requireNonNull(path.getParent())
                : path;
    }

    public static Upload open(Path input, DiskFiles disk, Limits limits, Notes notes) {
        Path path = sourceOf(input);
        String fileName = Names.composed(Objects.toString(path.getFileName(), "/"));
        try {
            if (Files.isDirectory(path)) {
                return new Upload(fileName, fileName, FolderWalk.list(fileName, path, disk, limits, notes), null);
            }
            if (!Files.isRegularFile(path)) {
                throw Refusal.bad(input.toString(), "there is no such file or folder", "Check the path");
            }
            Path folder = Objects.requireNonNull(path.getParent());
            UploadFile file = disk.file(fileName, Files.size(path), path);
            Screening.checkUploadSize(fileName, file.size(), limits);
            Screening.refusePrograms(fileName, List.of(file));
            if (file.size() == 0) {
                throw Refusal.bad(fileName, "the file is empty", "Export it again");
            }
            if (isZip(path)) {
                return unzip(fileName, new ZipArchive(fileName, path, disk.scratch(), limits), notes);
            }
            SiblingFiles siblings = new SiblingFiles(file, folder, disk, limits);
            if (!siblings.at(SPEC_NAME).isEmpty()) {
                notes.add(
                        "The mod.json beside the model was not read, because the model was given alone. Bake its folder to use it.");
            }
            return new Upload(fileName, Names.stem(fileName), siblings, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An upload whose files, by path, are in memory. */
    public static Upload of(String fileName, Map<String, byte[]> contents) {
        List<UploadFile> files = contents.entrySet().stream()
                .map(file ->
                        new UploadFile(file.getKey(), file.getValue().length, () -> ByteBuffer.wrap(file.getValue())))
                .toList();
        return new Upload(fileName, Names.stem(fileName), new Listing(fileName, files), null);
    }

    private static boolean isZip(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.read() == 'P' && in.read() == 'K';
        }
    }

    private static Upload unzip(String fileName, ZipArchive archive, Notes notes) throws IOException {
        try {
            return new Upload(fileName, Names.stem(fileName), archive.list(notes), archive);
        } catch (RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    /** The name of the folder, or of the file without its extension. */
    public String name() {
        return name;
    }

    /** The name of the folder or file in full, for messages. */
    public String fileName() {
        return fileName;
    }

    public ModSpec spec() {
        return spec;
    }

    /** Its files in the order of their names. For a lone model, that file alone. */
    public List<UploadFile> files() {
        return tree.files();
    }

    /** The file that a path of {@link #spec} names. */
    public UploadFile file(String path) {
        return match(path).orElseThrow(() -> Refusal.bad(fileName, "it lacks \"" + path + "\"", "Add that file"));
    }

    /**
     * The file that a reference in {@code from} names, percent-encoded or not: the exact match, else the one match
     * ignoring case and Unicode form.
     */
    public Optional<UploadFile> find(UploadFile from, String reference) {
        return Stream.of(Names.decoded(reference), reference)
                .flatMap(spelling -> Names.resolve(Names.folder(from.name()), spelling).stream())
                .flatMap(path -> match(path).stream())
                .findFirst();
    }

    /**
     * The file that a reference meant, when its folders are those of the author's computer: it is sought by the end of
     * its path near {@code from}, then as the upload's only file of that name.
     */
    public Optional<UploadFile> findMoved(UploadFile from, String reference) {
        List<String> parts = List.of(Names.decoded(reference).replace('\\', '/').split("/", -1));
        String last = parts.get(parts.size() - 1);
        List<String> guesses = new ArrayList<>();
        for (int first = Math.max(0, parts.size() - DEEPEST_TAIL); first < parts.size(); first++) {
            guesses.add(String.join("/", parts.subList(first, parts.size())));
        }
        guesses.addAll(
                List.of("textures/" + last, "../textures/" + last, Names.stem(from.fileName()) + ".fbm/" + last));
        return guesses.stream()
                .flatMap(guess -> find(from, guess).stream())
                .findFirst()
                .or(() -> only(named(last)));
    }

    /**
     * The refusal of a file whose references were not found. If an encoding may be why, it gives that cause and remedy.
     *
     * @param listed the references as the message is to show them
     */
    public Refusal lacking(UploadFile from, String listed, String cause, String remedy) {
        String codePages = "is not UTF-8 but a code page such as Shift-JIS, GBK or Windows-1252";
        String rename = "Give those files names in plain English letters and export again, or ";
        if (Utf8.isMarked(listed)) {
            return Refusal.bad(
                    from.name(),
                    "the encoding of the file names in it, or in its material library, " + codePages
                            + ", so these cannot be found: " + listed,
                    rename + "save its text as UTF-8");
        }
        boolean unreadable = (archive != null && archive.hasCodePageNames())
                || files().stream().anyMatch(file -> Utf8.isMarked(file.name()));
        if (unreadable && !StandardCharsets.US_ASCII.newEncoder().canEncode(listed)) {
            return Refusal.bad(
                    fileName,
                    "the encoding of its files' names " + codePages + ", so these, which " + from.name()
                            + " names, cannot be found: " + listed,
                    rename + "zip them with UTF-8 names (in 7-Zip, the parameter cu=on)");
        }
        return Refusal.bad(from.name(), cause + listed, remedy);
    }

    /** Its files but for {@code mod.json}. */
    public List<UploadFile> contents() {
        Optional<UploadFile> specFile = specFile();
        return files().stream()
                .filter(file -> !specFile.equals(Optional.of(file)))
                .toList();
    }

    /** What {@code mod.json} says besides the mod's name, author and description, as text that is equal if that is. */
    public String settings() {
        Optional<UploadFile> file = specFile();
        try {
            return file.isPresent()
                            && Json.TYPED.readTree(new ByteBufferBackedInputStream(
                                            file.get().bytes()))
                                    instanceof ObjectNode all
                            && !all.remove(List.of("name", "author", "description"))
                                    .isEmpty()
                    ? file.get().name() + all
                    : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized Consulted consulted() {
        List<String> paths = List.copyOf(lookups);
        return new Consulted(
                paths,
                reached(paths).filter(UploadFile::wasRead).map(UploadFile::name).collect(Collectors.toSet()));
    }

    /** A hash that is equal for uploads in which a bake that consulted this much would find the same. */
    public String fingerprint(Consulted consulted) {
        Fingerprint found = new Fingerprint();
        reached(consulted.lookups())
                .forEach(file -> found.add(file.name())
                        .add(file.size())
                        .add(consulted.read().contains(file.name()) ? file.contentKey() : ""));
        return found.hex();
    }

    /** Notes the files that nothing has read or referred to. An importer calls it last. */
    public synchronized void noteUnused(Notes notes) {
        files().stream()
                .filter(file -> !file.wasRead() && !wanted.contains(file))
                .forEach(file -> notes.add("Files that the mod does not use were ignored", file.name()));
    }

    @Override
    public void close() {
        try {
            if (archive != null) {
                archive.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<UploadFile> match(String path) {
        List<UploadFile> alike = lookUp(path);
        String composed = Names.composed(path);
        List<UploadFile> exact =
                alike.stream().filter(file -> file.name().equals(composed)).toList();
        return only(exact.isEmpty() ? alike : exact);
    }

    private synchronized List<UploadFile> lookUp(String path) {
        lookups.add(path);
        return tree.at(path);
    }

    /** Its files, and those beside a lone model that these paths lead to. */
    private Stream<UploadFile> reached(List<String> paths) {
        return Stream.concat(contents().stream(), paths.stream().flatMap(path -> tree.at(path).stream()));
    }

    private synchronized Optional<UploadFile> only(List<UploadFile> files) {
        if (files.size() != 1) {
            return Optional.empty();
        }
        wanted.add(files.get(0));
        return Optional.of(files.get(0));
    }

    private List<UploadFile> named(String lastPart) {
        return byFileName.getOrDefault(Names.folded(lastPart), List.of());
    }

    /** The one at the top, else the only one. Notepad's hidden {@code .txt} is allowed for. */
    private Optional<UploadFile> specFile() {
        List<UploadFile> all = Stream.concat(named(SPEC_NAME).stream(), named(SPEC_NAME + ".txt").stream())
                .toList();
        Optional<UploadFile> chosen = all.stream()
                .filter(file -> all.size() == 1 || Names.folder(file.name()).isEmpty())
                .findFirst();
        if (chosen.isEmpty() && !all.isEmpty()) {
            throw Refusal.bad(
                    fileName,
                    "it holds several mods: "
                            + Notes.quoted(all.stream().map(UploadFile::name).toList()),
                    "Upload each on its own");
        }
        return chosen;
    }
}
