package dev.cloudbaker.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command line to be run and measured. */
final class Command {
    private static final Pattern PEAK_MEMORY = Pattern.compile("RssAnon:\\s*(\\d+) kB");

    /**
     * How a run went.
     *
     * @param cpuSeconds of the process and all that it started and waited for
     * @param peakMebibytes memory as the service's cap counts it, sampled: heap and native, without mapped files
     */
    record Run(double seconds, double cpuSeconds, double peakMebibytes, String output) {
        /** The number in the first group of a regular expression over the output. */
        double number(String pattern) throws IOException {
            Matcher matcher = Pattern.compile(pattern).matcher(output);
            if (!matcher.find()) {
                throw new IOException("expected " + pattern + " in: " + output);
            }
            return Double.parseDouble(matcher.group(1));
        }
    }

    private final ProcessBuilder builder = new ProcessBuilder(new ArrayList<>()).redirectErrorStream(true);
    private int highestExit;

    private Command() {}

    static Command of(Object... words) {
        return new Command().with(words);
    }

    /** A new JVM with the benchmark's own class path. */
    static Command java(Object... words) {
        return of(Path.of(System.getProperty("java.home"), "bin", "java"), "-cp", System.getProperty("java.class.path"))
                .with(words);
    }

    Command with(Object... words) {
        Stream.of(words).forEach(word -> builder.command().add(word.toString()));
        return this;
    }

    Command environment(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    Command allowingExit(int code) {
        highestExit = code;
        return this;
    }

    /** Starts it with its output in a file, and leaves it to the caller to end. */
    Process start(Path log) throws IOException {
        return builder.redirectOutput(log.toFile()).start();
    }

    Run run() throws IOException, InterruptedException {
        Path log = Files.createTempFile("benchmark", ".log");
        try {
            double cpuBefore = cpuSecondsOfChildren();
            long start = System.nanoTime();
            Process process = start(log);
            double peak = 0;
            while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, peakMebibytes(process));
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            Run run = new Run(seconds, cpuSecondsOfChildren() - cpuBefore, peak, Files.readString(log));
            if (process.exitValue() > highestExit) {
                throw new IOException(builder.command() + " exited with " + process.exitValue() + ":\n" + run.output());
            }
            return run;
        } finally {
            Files.delete(log);
        }
    }

    /** Fields 16 and 17 of proc_pid_stat(5), which count hundredths of a second. The third follows the name. */
    private static double cpuSecondsOfChildren() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return (Long.parseLong(fields[16 - 3]) + Long.parseLong(fields[17 - 3])) / 100.0;
    }

    private static double peakMebibytes(Process process) {
        try {
            Matcher peak = PEAK_MEMORY.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) / 1024.0 : 0;
        } catch (IOException ended) {
            return 0;
        }
    }
}
