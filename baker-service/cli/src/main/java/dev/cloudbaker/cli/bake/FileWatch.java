package dev.cloudbaker.cli.bake;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Waits until a file that a bake read has changed, or a file has come or gone in the mod's folder. It polls, because Java's
 * watch service takes seconds on macOS, and hears nothing from a network drive.
 */
final class FileWatch {
    private static final long POLL_MILLIS = 30;

    /** A save has several steps, so the files must be still for one poll, but they are not waited for longer than this. */
    private static final int MOST_RESTLESS_POLLS = 50;

    /** A lone model may lie in a folder of anything, whose deeper folders are not looked into past this many names. */
    private static final int MOST_NAMES = 20_000;

    private record Version(long bytes, long modified) {}

    private record State(Set<Path> names, Map<Path, Version> read) {}

    private final Path folder;
    private final Path ignored;
    private State seen;

    /** Hidden names are not listed, nor is anything in {@code ignored}. */
    FileWatch(Path folder, Path ignored) {
        this.folder = folder;
        this.ignored = ignored;
        seen = new State(names(), new ConcurrentHashMap<>());
    }

    /** Watches a file's content from now on. Any thread may call it, but not during {@link #awaitChange}. */
    void track(Path file) {
        seen.read().computeIfAbsent(file, FileWatch::version);
    }

    /** With {@code ofAnyFile}, every listed file counts: a bake may have failed on one that it never read. */
    void awaitChange(boolean ofAnyFile) throws InterruptedException {
        Map<Path, Version> othersAtFirst = versions(seen.names().stream().filter(name -> ofAnyFile));
        List<Object> before = List.of();
        long pause = POLL_MILLIS;
        for (int restless = 0; ; ) {
            Thread.sleep(pause);
            long start = System.nanoTime();
            State now = new State(names(), versions(seen.read().keySet().stream()));
            // A new file may still be growing.
            Map<Path, Version> others = versions(now.names().stream()
                    .filter(name -> ofAnyFile || !seen.names().contains(name)));
            boolean changed = !now.equals(seen) || !others.equals(othersAtFirst);
            if (changed && (List.of(now, others).equals(before) || ++restless > MOST_RESTLESS_POLLS)) {
                seen = now;
                return;
            }
            before = List.of(now, others);
            // Looking through a large folder takes a tenth of a core at most.
            pause = Math.max(POLL_MILLIS, 10 * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
    }

    private static Map<Path, Version> versions(Stream<Path> files) {
        return files.collect(Collectors.toConcurrentMap(file -> file, FileWatch::version));
    }

    /** Both are 0 for a file that is gone. */
    private static Version version(Path file) {
        return new Version(file.toFile().length(), file.toFile().lastModified());
    }

    private Set<Path> names() {
        Set<Path> names = new HashSet<>();
        Deque<Path> waiting = new ArrayDeque<>(List.of(folder));
        while (!waiting.isEmpty() && names.size() < MOST_NAMES) {
            Path parent = waiting.remove();
            Stream.of(Objects.requireNonNullElse(parent.toFile().list(), new String[0]))
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .map(parent::resolve)
                    .filter(child -> !child.equals(ignored))
                    .forEach(child -> {
                        names.add(child);
                        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                            waiting.add(child);
                        }
                    });
        }
        return names;
    }
}
