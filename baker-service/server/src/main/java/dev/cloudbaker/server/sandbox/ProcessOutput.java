package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.pack.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** Reads what a bake process prints: its progress, and the last of whatever else. Nothing that it prints is trusted. */
final class ProcessOutput implements Runnable {
    private static final int LONGEST_LINE = 1000;
    private static final int TAIL = 8000;

    private final InputStream stream;
    private final StringBuilder tail = new StringBuilder();
    private final Map<BakeStage, Duration> stageTimes = new EnumMap<>(BakeStage.class);
    private BakeProgress progress = new BakeProgress(BakeStage.INTAKE, 0);
    private long countedUntil = System.nanoTime();

    ProcessOutput(InputStream stream) {
        this.stream = stream;
    }

    @Override
    public void run() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (stream) {
            for (int next = stream.read(); next >= 0; next = stream.read()) {
                if (next == '\n') {
                    take(line.toString(StandardCharsets.UTF_8));
                    line.reset();
                } else if (line.size() < LONGEST_LINE) {
                    line.write(next);
                }
            }
        } catch (IOException closedByKill) {
            line.reset();
        }
        take(line.toString(StandardCharsets.UTF_8));
    }

    synchronized void startTiming() {
        stageTimes.clear();
        countedUntil = System.nanoTime();
    }

    synchronized BakeProgress progress() {
        return progress;
    }

    synchronized Map<BakeStage, Duration> stageTimes() {
        return Map.copyOf(stageTimes);
    }

    synchronized String tail() {
        return tail.toString().strip();
    }

    private synchronized void take(String line) {
        long now = System.nanoTime();
        stageTimes.merge(progress.stage(), Duration.ofNanos(now - countedUntil), Duration::plus);
        countedUntil = now;
        Optional<BakeProgress> reported = parse(line);
        if (reported.isPresent()) {
            progress = reported.get();
        } else {

            tail.append(line).append('\n').delete(0, Math.max(0, tail.length() - TAIL));
        }
    }

    private static Optional<BakeProgress> parse(String line) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(line, BakeProgress.class))
                    .filter(read -> read.stage() != null && read.fraction() >= 0 && read.fraction() <= 1);
        } catch (IOException notProgress) {
            return Optional.empty();
        }
    }
}
