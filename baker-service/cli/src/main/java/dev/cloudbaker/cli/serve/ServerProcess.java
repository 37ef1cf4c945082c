package dev.cloudbaker.cli.serve;

import dev.cloudbaker.cli.terminal.BadInput;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The service, in a JVM of its own that has none of the pipeline's classes. Stopping this process stops it gently, and
 * killing this process closes its standard input, which ends it at once.
 */
final class ServerProcess implements AutoCloseable {
    /** The exit codes of a JVM that was asked to stop: by itself, SIGHUP, SIGINT or SIGTERM. */
    private static final Set<Integer> STOPPED = Set.of(0, 129, 130, 143);

    private final Process process;

    private ServerProcess(Process process) {
        this.process = process;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    static ServerProcess start(Map<String, Object> settings) throws IOException {
        Path home = Path.of(System.getProperty("baker.home", ".")).toAbsolutePath();
        Path jar = home.resolve("server/quarkus-run.jar");
        if (!Files.isRegularFile(jar)) {
            throw new BadInput(
                    jar + " is missing. Start the service with ./baker in a checkout, or bin/baker in the archive");
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-Dbaker.stop-with-parent=true",
                // Saved classes suit only a class path that starts as the command's does. A sandbox is shown the
                // folder.
                "-Dbaker.bake.classpath=" + home.resolve("lib/baker.jar") + File.pathSeparator + home.resolve("lib")
                        + File.separator + "*"));
        Pattern.compile("\\S+")
                .matcher(Objects.requireNonNullElse(System.getenv("JAVA_OPTS"), ""))
                .results()
                .forEach(option -> command.add(option.group()));
        settings.forEach((name, value) -> command.add("-D" + name + "=" + value));
        Collections.addAll(command, "-jar", jar.toString());
        return new ServerProcess(new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start());
    }

    /** False if it ended first. */
    boolean awaitListening(InetSocketAddress address) throws InterruptedException {
        while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
            if (accepts(address)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it was stopped, rather than failed. */
    boolean awaitEnd() throws InterruptedException {
        return STOPPED.contains(process.waitFor());
    }

    @Override
    public void close() {
        // Process.destroy would close its standard input too, and leave it no time to drain.
        process.toHandle().destroy();
        process.onExit().join();
    }

    private static boolean accepts(InetSocketAddress address) {
        try (Socket socket = new Socket(address.getAddress(), address.getPort())) {
            return socket.getLocalPort() != address.getPort();
        } catch (IOException notYet) {
            return false;
        }
    }
}
