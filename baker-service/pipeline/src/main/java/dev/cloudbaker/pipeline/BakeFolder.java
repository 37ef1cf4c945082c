package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.pack.io.WholeFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A bake's temporary folder. Results gather in it, and reach the output only when all are whole. */
final class BakeFolder implements AutoCloseable {
    private final Path root;

    private BakeFolder(Path root) {
        this.root = root;
    }

    static BakeFolder open() throws IOException {
        return new BakeFolder(Files.createTempDirectory("cloud-baker-"));
    }

    /** A folder of its own for one purpose. */
    Path folder(String name) throws IOException {
        return Files.createDirectories(root.resolve(name));
    }

    /** What is to be delivered. */
    Path results() throws IOException {
        return folder("results");
    }

    /** The paths of the files among the results. */
    List<String> resultNames() throws IOException {
        Path results = results();
        return tree(results).stream()
                .filter(Files::isRegularFile)
                .map(file -> results.relativize(file).toString().replace(File.separatorChar, '/'))
                .toList();
    }

    /**
     * Each file arrives whole, by a rename, so a game that has an earlier pack open keeps reading that. The report comes
     * last, so whoever sees a new one finds all that it speaks of.
     */
    void deliver(Path output) throws IOException {
        List<String> names = resultNames().stream()
                .sorted(Comparator.comparing(JobFolder.REPORT::equals))
                .toList();
        OutputFolder earlier = new OutputFolder(output);
        earlier.requireFree(names);
        earlier.deletePicturesOtherThan(names);
        for (String name : names) {
            Path file = results().resolve(name);
            WholeFile.write(output.resolve(name), draft -> Files.move(file, draft));
        }
    }

    @Override
    public void close() throws IOException {
        // Windows cannot delete a file while it is mapped, and that is no reason to fail a bake.
        tree(root).stream().map(Path::toFile).filter(file -> !file.delete()).forEach(File::deleteOnExit);
    }

    /** Everything below a folder, children before their parents. */
    private static List<Path> tree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
