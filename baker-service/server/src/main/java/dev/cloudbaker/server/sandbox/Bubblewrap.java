package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Confines a process with bubblewrap: no network, no other process, and no file but its job's folder and, read-only,
 * the runtime. There is no {@code /proc} either, which a container would not let us mount.
 */
public final class Bubblewrap implements Sandbox {
    private static final Path JOB = Path.of("/job");
    private static final List<String> SYSTEM_LIBRARIES =
            List.of("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache");

    private final List<String> confinement = new ArrayList<>();

    /** {@code classpath} holds files and folders, and a folder's jars as {@code folder/*}. */
    public Bubblewrap(Path program, Path javaHome, List<String> classpath) throws IOException {
        Collections.addAll(confinement, program.toString(), "--unshare-all", "--die-with-parent", "--new-session");
        Collections.addAll(confinement, "--cap-drop", "ALL", "--hostname", "bake", "--dev", "/dev");
        // Without /proc, the java launcher cannot find its own libraries.
        Collections.addAll(
                confinement,
                "--setenv",
                "LD_LIBRARY_PATH",
                javaHome.resolve("lib").toString());
        Set<Path> readable = new LinkedHashSet<>();
        SYSTEM_LIBRARIES.forEach(folder -> readable.add(Path.of(folder)));
        readable.add(javaHome);
        readable.addAll(linkedFrom(javaHome));
        classpath.forEach(
                entry -> readable.add(Path.of(entry.replaceFirst("/\\*$", "")).normalize()));
        List<Path> bound = new ArrayList<>();
        for (Path path : readable) {
            if (Files.exists(path) && bound.stream().noneMatch(path::startsWith)) {
                bound.add(path);
                Collections.addAll(confinement, "--ro-bind", path.toString(), path.toString());
            }
        }
    }

    @Override
    public List<String> enter(JobFolder job, List<Path> alsoRead) {
        List<String> words = new ArrayList<>(confinement);
        alsoRead.forEach(file -> Collections.addAll(words, "--ro-bind-try", file.toString(), file.toString()));
        Collections.addAll(words, "--bind", job.root().toString(), JOB.toString());
        // Both are in memory, where no cap would count what is written.
        Collections.addAll(words, "--remount-ro", "/dev", "--remount-ro", "/");
        Collections.addAll(words, "--chdir", JOB.toString(), "--");
        return words;
    }

    @Override
    public Path inside(JobFolder job) {
        return JOB;
    }

    /** Distributions keep a runtime's configuration under /etc, and link to it. */
    private static List<Path> linkedFrom(Path javaHome) throws IOException {
        List<Path> targets = new ArrayList<>();
        try (Stream<Path> files = Files.walk(javaHome)) {
            for (Path link : files.filter(Files::isSymbolicLink)
                    .filter(Files::isRegularFile)
                    .toList()) {
                targets.add(link.resolveSibling(Files.readSymbolicLink(link)).normalize());
            }
        }
        return targets;
    }
}
