package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.JobFolder;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts bake processes: a JVM of the service's own Java, with a clean environment, in the job's folder. */
public final class BakeLauncher {
    /** The rest of the cap is for native code and the JVM itself. */
    private static final double HEAP_SHARE = 0.75;

    /** As in {@code bin/baker}: most of a cold bake's loops are over before the optimising compiler is done with them. */
    private static final List<String> LATE_COMPILING = List.of(
            "-XX:Tier4InvocationThreshold=40000",
            "-XX:Tier4MinInvocationThreshold=5000",
            "-XX:Tier4CompileThreshold=400000",
            "-XX:Tier4BackEdgeThreshold=1500000");

    /** The kernel ends a sandbox with the thread that started it, so that thread lasts as long as the service. */
    private static final Executor PARENT = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "bake-parent");
        thread.setDaemon(true);
        return thread;
    });

    private final Sandbox sandbox;
    private final Program program;
    private final Caps caps;

    /**
     * What to run.
     *
     * @param savedClasses the JVM's archive of that class path, which is used whenever the file exists
     */
    public record Program(
            Path javaHome,
            List<String> options,
            List<String> classpath,
            @Nullable Path savedClasses,
            String mainClass) {}

    /** What one bake may use. */
    public record Caps(Duration time, long memoryBytes, long diskBytes) {}

    public BakeLauncher(Sandbox sandbox, Program program, Caps caps) {
        this.sandbox = sandbox;
        this.program = program;
        this.caps = caps;
    }

    /** Whether its bakes have a sandbox. */
    public boolean confines() {
        return !(sandbox instanceof NoSandbox);
    }

    /** A program by its path, or by its name on the PATH. */
    public static Optional<Path> findProgram(String name) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
                .map(folder -> Path.of(folder).resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Starts a process for a job that is about to {@linkplain RunningBake#begin begin}. */
    public RunningBake start(JobFolder job) throws IOException {
        return start(job, LATE_COMPILING, List.of());
    }

    /** Starts a process that warms itself up until there is a job for it. */
    public RunningBake startAhead(JobFolder job) throws IOException {
        return start(job, List.of(), List.of(JobFolder.WARM_UP));
    }

    private RunningBake start(JobFolder job, List<String> options, List<String> arguments) throws IOException {
        List<String> words = new ArrayList<>(options);
        Collections.addAll(
                words,
                "-cp",
                String.join(File.pathSeparator, program.classpath()),
                program.mainClass(),
                sandbox.inside(job).toString());
        words.addAll(arguments);
        ProcessBuilder builder = java(job, words);
        FutureTask<Process> started = new FutureTask<>(builder::start);
        // Not open to interruption, which would leave the process to nobody.
        CompletableFuture.runAsync(started, PARENT).join();
        try {
            return new RunningBake(started.get(), job, caps);
        } catch (ExecutionException | InterruptedException e) {
            throw new IOException("A bake process could not be started", e);
        }
    }

    /** Starts Java as a bake would be started, in an empty folder. Returns what went wrong, if anything. */
    public Optional<String> trial(Path folder) throws IOException, InterruptedException {
        Process process = java(new JobFolder(folder), List.of("-version")).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return process.waitFor() == 0 ? Optional.empty() : Optional.of(output.strip());
    }

    private ProcessBuilder java(JobFolder job, List<String> arguments) throws IOException {
        Files.createDirectory(job.root().resolve("tmp"));
        Path temporary = sandbox.inside(job).resolve("tmp");
        List<String> command = new ArrayList<>();
        // The watch on resident memory gives the creator a clear reason. This bounds what happens between two looks.
        findProgram("prlimit")
                .ifPresent(prlimit -> Collections.addAll(
                        command,
                        prlimit.toString(),
                        "--core=0",
                        "--data=" + (caps.memoryBytes() * 5 / 4 + (512 << 20)),
                        "--"));
        List<Path> saved = Stream.ofNullable(program.savedClasses())
                .filter(Files::isRegularFile)
                .toList();
        command.addAll(sandbox.enter(job, saved));
        Collections.addAll(
                command,
                program.javaHome().resolve("bin/java").toString(),
                "-Xmx" + (long) (caps.memoryBytes() * HEAP_SHARE) / 1024 + "k",
                "-XX:+UseSerialGC",
                // One that stands by then holds half the memory.
                "-Xms64m",
                "-XX:-ShrinkHeapInSteps",
                // A bake is short, and the compiler would otherwise take a third of its CPU time.
                "-XX:FreqInlineSize=100",
                "-XX:InlineSmallCode=1000",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                "-XX:ActiveProcessorCount=" + Runtime.getRuntime().availableProcessors(),
                "-Djava.awt.headless=true",
                // Native libraries are unpacked to these.
                "-Djava.io.tmpdir=" + temporary,
                "-Duser.home=" + temporary);
        if (Runtime.version().feature() >= 22) {
            command.add("--enable-native-access=ALL-UNNAMED");
        }
        // A JVM that they do not suit does without them, and is to say nothing of it.
        saved.forEach(file -> Collections.addAll(command, "-XX:SharedArchiveFile=" + file, "-Xlog:disable"));
        command.addAll(program.options());
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(job.root().toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> !name.equalsIgnoreCase("SystemRoot"));
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().put("MALLOC_ARENA_MAX", "4");
        return builder;
    }
}
