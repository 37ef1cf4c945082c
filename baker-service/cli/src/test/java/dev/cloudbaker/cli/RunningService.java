package dev.cloudbaker.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The distribution's {@code bin/baker serve}, on a free port. */
record RunningService(Process process, String url) implements AutoCloseable {
    private static final Pattern RUNNING = Pattern.compile("running at (\\S+)[\\s\\S]*curl .*/api/v1/mods");

    /** No process stands by, since each warm-up costs seconds of CPU time. */
    static RunningService start(Path data, String... options) throws IOException, InterruptedException {
        return start(Map.of("BAKER_BAKE_STANDBY", "false"), data, options);
    }

    static RunningService start(Map<String, String> environment, Path data, String... options)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile(data.getParent(), "serve", ".log");
        String baker = Path.of("target/dist/bin/baker").toAbsolutePath().toString();
        ProcessBuilder command = new ProcessBuilder(Stream.concat(
                                Stream.of(baker, "serve", "--port", "0", "--data", data.toString()), Stream.of(options))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // Users of the other commands have this set. It is no setting of the service.
        command.environment().put("BAKER_TOKEN", "unrelated");
        command.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        command.environment().putAll(environment);
        Process process = command.start();
        while (!process.waitFor(200, TimeUnit.MILLISECONDS)) {
            Matcher running = RUNNING.matcher(Files.readString(log));
            if (running.find()) {
                return new RunningService(process, running.group(1));
            }
        }
        throw new AssertionError(Files.readString(log));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
