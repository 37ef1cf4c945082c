package dev.cloudbaker.server.soak;

import static org.awaitility.Awaitility.await;

import dev.cloudbaker.server.harness.Answer;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** Processes that are killed and started again, as a supervisor would. Those that serve the API come first. */
final class Fleet implements AutoCloseable {
    private final List<Service> processes = new CopyOnWriteArrayList<>();
    private final int apiCount;

    Fleet(Path folder, List<Map<String, String>> settings, int apiCount) throws IOException {
        this.apiCount = apiCount;
        for (Map<String, String> each : settings) {
            processes.add(Service.start(folder.resolve("process" + processes.size()), each));
        }
    }

    int size() {
        return processes.size();
    }

    Service anyApi() {
        return processes.get(ThreadLocalRandom.current().nextInt(apiCount));
    }

    /** Sends SIGKILL to one, and returns once its successor listens. */
    void killAndRestart(int index) throws IOException {
        processes.get(index).kill();
        processes.set(index, processes.get(index).restart(Map.of()));
    }

    /** Calls an API process, and another after each broken connection or 5xx, as a careful client does. */
    Answer persist(String token, Function<Client, Answer> call) {
        return await().atMost(Duration.ofMinutes(10))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(500))
                .ignoreException(CompletionException.class)
                .until(() -> call.apply(anyApi().client(token)), answer -> answer.status() < 500);
    }

    @Override
    public void close() {
        processes.forEach(Service::kill);
    }
}
