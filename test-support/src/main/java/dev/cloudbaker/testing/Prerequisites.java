package dev.cloudbaker.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;

/** Finds the programs that tests compare against. A missing one skips the test, or fails it under scripts/test. */
public final class Prerequisites {
    private Prerequisites() {}

    /** The root of the checkout. */
    public static Path root() {
        return Path.of(System.getProperty("tests.root", "."));
    }

    /** Skips or fails the calling test unless {@code present}. */
    public static void require(boolean present, String what) {
        String message = what + " is not installed: scripts/test installs it";
        if (!present && Boolean.getBoolean("tests.strict")) {
            throw new AssertionError(message);
        }
        Assumptions.assumeTrue(present, message);
    }

    /** A program on the PATH. */
    public static Path program(String name) {
        Optional<Path> found = Pattern.compile(File.pathSeparator)
                .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), name);
        return found.orElseThrow();
    }

    /** The folder of a package that scripts/package.json lists. */
    public static Path npmPackage(String name) {
        Path folder = root().resolve("scripts/node_modules").resolve(name);
        require(Files.isDirectory(folder), "The npm package " + name);
        return folder;
    }
}
