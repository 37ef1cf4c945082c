package dev.cloudbaker.cli.godot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.cli.TestFork;
import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the real engine, through the project's own scripts. */
public final class Godot {
    private static final int PATIENCE_MINUTES = 15;
    private static final Path CACHES = Prerequisites.root().resolve("baker-service/cli/target/mesa-cache");

    /** How a script ended, and all that it and the engine printed. */
    public record Run(int exit, String output) {
        /** Godot exits with 0 after an error in a script, so its output counts too. */
        public Run clean() {
            assertThat(exit).as(output).isZero();
            assertThat(output).doesNotContain("ERROR:");
            return this;
        }
    }

    private Godot() {}

    /** Skips or fails the calling test unless Godot is there already, so that no test fetches it. */
    public static void require() {
        Prerequisites.program("xvfb-run");
        Path cache =
                Path.of(Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), System.getenv("HOME") + "/.cache"));
        Prerequisites.require(
                System.getenv("GODOT") != null || Files.isDirectory(cache.resolve("cloud-baker/godot/root")), "Godot");
    }

    /** Runs {@code godot}, {@code godot-play} or {@code godot-test} of the scripts folder. */
    public static Run script(String name, Object... arguments) throws IOException, InterruptedException {
        return script(Map.of(), name, arguments);
    }

    public static Run script(Map<String, String> environment, String name, Object... arguments)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile(name, ".log");
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(Prerequisites.root().resolve("scripts/" + name)), Stream.of(arguments))
                                .map(Object::toString)
                                .toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // Most of a test's time is the software driver compiling shaders for a few tiny frames.
        builder.environment().put("GALLIVM_PERF", "nopt");
        // Runs count compilations and do not time them, so they may share what the drivers and the engine compiled.
        builder.environment().put("MESA_SHADER_CACHE_DISABLE", "false");
        builder.environment().put("MESA_SHADER_CACHE_DIR", CACHES.toString());
        builder.environment()
                .put(
                        "XDG_DATA_HOME",
                        Files.createDirectories(TestFork.folder("godot-data")).toString());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            boolean ended = process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES);
            assertThat(ended).as("%s ended: %s", name, Files.readString(log)).isTrue();
            return new Run(process.exitValue(), Files.readString(log));
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
            Files.delete(log);
        }
    }
}
