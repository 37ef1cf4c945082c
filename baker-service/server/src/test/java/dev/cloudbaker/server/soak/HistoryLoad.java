package dev.cloudbaker.server.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.signature.SigningKey;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.FakeBaker;
import dev.cloudbaker.server.harness.FakeOutput;
import dev.cloudbaker.server.harness.Keys;
import dev.cloudbaker.server.harness.Played;
import dev.cloudbaker.server.harness.Postgres;
import dev.cloudbaker.server.harness.Service;
import dev.cloudbaker.server.storage.Database;
import dev.cloudbaker.server.storage.LocalBlobStore;
import dev.cloudbaker.server.web.FormUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Measures the CPU time of requests on a history and on ten times that, side by side and with plays arriving, and the
 * embedded file against its data. The benchmark's row {@code history} runs it, and reads the lines that start "Figure".
 */
class HistoryLoad {
    private static final int MODS = Integer.getInteger("history.mods", 10_000);
    private static final int PLAYS_INTO_FILE = 15_000;
    private static final int WARM_ROUNDS = 2;
    private static final int ROUNDS = 5;
    private static final int REQUESTS = 24;
    private static final int REQUESTS_PER_PLAY = 6;
    private static final String H2_MODE = ";MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE";

    /** Not a fork-join pool, which would add a thread for each request that waits. */
    private static final ExecutorService GAMES = Executors.newFixedThreadPool(4, game -> {
        Thread thread = new Thread(game);
        thread.setDaemon(true);
        return thread;
    });

    private static final String PLAY = "a play over the strike rate";

    static {
        // As in the service. One of H2's assertions races with its own writer in a large import, and closes the file.
        HistoryLoad.class.getClassLoader().setPackageAssertionStatus("org.h2", false);
    }

    @TempDir
    Path folder;

    /** A service on a history, with a moderator and some games. */
    record Site(
            Service service, int mods, FormUser moderator, List<Client> devices, Random random, AtomicInteger sent) {
        Map<String, Runnable> requests() {
            Map<String, Runnable> requests = new LinkedHashMap<>();
            requests.put(PLAY, () -> play(20, List.of(SeededHistory.POPULAR, 1, 2)));
            requests.put(
                    "catalogue, first page",
                    () -> service.anyone().get("/mods?platform=mobile&format=2").expect(200));
            requests.put("review queue", () -> moderator.get("/console/reviews").expect(200));
            requests.put(
                    "case of a rarely played mod", () -> openCase(20 * random.nextInt(1, Math.min(25, mods / 20))));
            requests.put("case of a popular mod", () -> openCase(SeededHistory.POPULAR));
            return requests;
        }

        void openCase(int mod) {
            moderator
                    .get("/console/reviews/" + SeededHistory.idOf(mod) + "/1/mobile")
                    .expect(200);
        }

        void play(int strikes, List<Integer> active) {
            ObjectNode report = Json.MAPPER.valueToTree(Played.withStrikes(strikes));
            active.forEach(mod -> report.withArray("packs")
                    .addPOJO(new ActivePack(SeededHistory.idOf(mod), 1, SeededHistory.packOf(mod))));
            devices.get(random.nextInt(devices.size())).post("/plays", report).expect(202);
            sent.incrementAndGet();
        }
    }

    static Stream<String> databases() {
        return Stream.of(
                System.getProperty("history.databases", "PostgreSQL,embedded").split(",", -1));
    }

    @ParameterizedTest
    @MethodSource("databases")
    void tenTimesTheHistory(String kind) throws Exception {
        Site small = start(kind, folder.resolve("small"), MODS, 200);
        try (Service first = small.service()) {
            Site large = start(kind, folder.resolve("large"), 10 * MODS, 200);
            try (Service second = large.service()) {
                Map<String, List<double[]>> costs = new LinkedHashMap<>();
                for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
                    Map<String, Double> base = measure(kind, small, REQUESTS);
                    Map<String, Double> tenfold = measure(kind, large, REQUESTS);
                    if (round >= 0) {
                        base.forEach((name, cost) -> costs.computeIfAbsent(name, key -> new ArrayList<>())
                                .add(new double[] {tenfold.get(name), cost}));
                    }
                }
                costs.forEach(
                        (name, rounds) -> figure(kind + ", " + name, median(rounds, 0), median(rounds, 1), "CPU ms"));
                assertThat(first.log() + second.log()).doesNotContain("ERROR");
            }
        }
    }

    @Test
    void theEmbeddedFileAgainstItsData() throws Exception {
        assumeTrue(databases().anyMatch("embedded"::equals));
        FileSizes sizes = playInto(start("embedded", folder, 100, PLAYS_INTO_FILE / 15), PLAYS_INTO_FILE);
        figure(
                "the embedded file at its largest in " + PLAYS_INTO_FILE + " plays",
                sizes.largest() / 1e6,
                sizes.compacted() / 1e6,
                "MB");
    }

    record FileSizes(long largest, long compacted) {}

    /** Sends plays from four games at once, kills the service, and checks that its file has them all. */
    static FileSizes playInto(Site site, int plays) throws Exception {
        Path file = site.service().data().resolve("database/baker.mv.db");
        long largest = 0;
        try (Service service = site.service()) {
            for (int sent = 0; sent < plays; sent += 100) {
                Callable<Object> play = Executors.callable(() -> site.play(
                        site.random().nextInt(10) == 0 ? 3 : 0, SeededHistory.selection(site.random(), site.mods())));
                for (Future<?> done : GAMES.invokeAll(Collections.nCopies(Math.min(100, plays - sent), play))) {
                    done.get();
                }
                largest = Math.max(largest, Files.size(file));
            }
            service.kill();
        }
        try (Connection connection = DriverManager.getConnection("jdbc:h2:" + file.resolveSibling("baker") + H2_MODE);
                Statement statement = connection.createStatement()) {
            try (ResultSet stored = statement.executeQuery("SELECT COUNT(*) FROM plays")) {
                assertThat(stored.next() ? stored.getInt(1) : 0)
                        .as("plays after kill -9")
                        .isEqualTo(5 * site.mods() + site.sent().get());
            }
            statement.execute("SHUTDOWN COMPACT");
        }
        return new FileSizes(largest, Files.size(file));
    }

    /** Each request's cost. That of the plays that arrive meanwhile is taken off. */
    static Map<String, Double> measure(String kind, Site site, int requests) throws Exception {
        Map<String, Double> costs = new LinkedHashMap<>();
        for (Map.Entry<String, Runnable> request : site.requests().entrySet()) {
            List<Future<?>> arriving = new ArrayList<>();
            double before = cpuMillis(kind, site);
            for (int sent = 0; sent < requests; sent++) {
                if (!costs.isEmpty() && sent % REQUESTS_PER_PLAY == 0) {
                    arriving.add(GAMES.submit(site.requests().get(PLAY)));
                }
                request.getValue().run();
            }
            for (Future<?> play : arriving) {
                play.get();
            }
            costs.put(
                    request.getKey(),
                    (cpuMillis(kind, site) - before - arriving.size() * costs.getOrDefault(PLAY, 0.0)) / requests);
        }
        return costs;
    }

    private static double cpuMillis(String kind, Site site) throws IOException {
        List<ProcessHandle> processes = new ArrayList<>(
                kind.equals("embedded") ? List.of() : Postgres.shared().processes());
        processes.add(site.service().process().toHandle());
        return processes.stream()
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                .sum();
    }

    static Site start(String kind, Path folder, int mods, int devices) throws Exception {
        Path data = Files.createDirectories(folder);
        Map<String, String> settings = new HashMap<>(Map.of(
                "baker.limits.device-tokens-per-hour",
                "100000",
                "baker.bake.standby",
                "false",
                "baker.bake.version",
                "seeded",
                "baker.signing-keys",
                Files.writeString(data.resolve("keys"), Keys.fileWith(SigningKey.generate()))
                        .toString()));
        try (Database database = seed(kind, mods, data, settings)) {
            // Or the service would set about baking them all again.
            database.bulkTransaction(handle -> handle.execute("UPDATE bakes SET baker = 'seeded'"));
            database.bulkTransaction(handle -> handle.execute("ANALYZE"));
        }
        if (!kind.equals("embedded")) {
            // As autovacuum would soon do, but not while requests are being measured.
            String url = settings.get("baker.database.url");
            Postgres.shared().run("vacuumdb", url.substring(url.lastIndexOf('/') + 1));
        }
        Service service = Service.start(data, settings);
        return new Site(
                service,
                mods,
                FormUser.signIn(service, service.moderator()),
                Stream.generate(service::device).limit(devices).toList(),
                new Random(2),
                new AtomicInteger());
    }

    private static Database seed(String kind, int mods, Path data, Map<String, String> settings) throws Exception {
        Properties overBudget = new Properties();
        overBudget.setProperty("triangles", "150000");
        Path baked = Files.createDirectory(data.resolve("baked"));
        new FakeOutput(FakeBaker.ORDER, overBudget).write(baked);
        String report = Digests.sha256(baked.resolve(JobFolder.REPORT));
        new LocalBlobStore(data.resolve("blobs"), data).put(report, baked.resolve(JobFolder.REPORT));
        String name = kind.equals("embedded") ? null : Postgres.shared().createDatabase();
        if (name != null) {
            settings.putAll(Postgres.shared().settings(name));
        }
        String url = name == null
                ? "jdbc:h2:" + data.resolve("database/baker") + H2_MODE
                : settings.get("baker.database.url") + "?reWriteBatchedInserts=true";
        SeededHistory.write(
                url, settings.get("baker.database.user"), settings.get("baker.database.password"), mods, report);
        Instant start = Instant.now();
        Database database = name == null
                ? Database.embedded(data.resolve("database"))
                : Postgres.shared().open(name);
        System.out.printf(
                "History, %s: %d mods migrated in %d s%n",
                kind, mods, Duration.between(start, Instant.now()).toSeconds());
        return database;
    }

    private static double median(List<double[]> rounds, int which) {
        return rounds.stream().mapToDouble(round -> round[which]).sorted().toArray()[rounds.size() / 2];
    }

    private static void figure(String what, double ours, double baseline, String unit) {
        System.out.printf(Locale.ROOT, "Figure|%s|%.2f|%.2f|%s%n", what, ours, baseline, unit);
    }
}
