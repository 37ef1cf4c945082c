package dev.cloudbaker.cli.bake;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Waits for files to change. It polls, because Java's watch service takes seconds on macOS, and hears nothing from a network drive. */
final class FileWatch {
    private static final long POLL_MILLIS = 30;

    /** A lone model may lie in a folder of anything, of which only the top is looked at past this many files. */
    private static final int MOST_FILES = 20_000;

    private record Version(long bytes, FileTime modified) {}

    private final List<Path> roots;
    private final Predicate<Path> ignored;
    private Map<Path, Version> seen;

    /** Notes how files and folders are now. Whatever is hidden or {@code ignored} is passed over, with all below it. */
    FileWatch(List<Path> roots, Predicate<Path> ignored) {
        this.roots = roots;
        this.ignored = ignored;
        seen = look();
    }

    /** Returns when the files differ from the last time, and have been still for a moment, as a save has several steps. */
    void awaitChange() throws InterruptedException {
        Map<Path, Version> before = seen;
        for (long pause = POLL_MILLIS; ; ) {
            Thread.sleep(pause);
            long start = System.nanoTime();
            Map<Path, Version> now = look();
            if (!now.equals(seen) && now.equals(before)) {
                seen = now;
                return;
            }
            before = now;
            // Looking through a large folder takes a tenth of a core at most.
            pause = Math.max(POLL_MILLIS, 10 * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
    }

    private Map<Path, Version> look() {
        Map<Path, Version> found = new HashMap<>();
        Deque<Path> waiting = new ArrayDeque<>(roots);
        for (int looked = 0; !waiting.isEmpty(); looked++) {
            Path path = waiting.remove();
            try {
                BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
                if (!file.isDirectory()) {
                    found.put(path, new Version(file.size(), file.lastModifiedTime()));
                } else if (roots.contains(path)
                        || (looked + waiting.size() < MOST_FILES && !Files.isSymbolicLink(path))) {
                    try (Stream<Path> children = Files.list(path)) {
                        children.filter(child ->
                                        !child.getFileName().toString().startsWith(".") && !ignored.test(child))
                                .sorted()
                                .forEach(waiting::add);
                    }
                }
            } catch (IOException | UncheckedIOException gone) {
                // Its absence is the change, and the bake will say what is missing.
            }
        }
        return found;
    }
}
