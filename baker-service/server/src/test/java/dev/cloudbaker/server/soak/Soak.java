package dev.cloudbaker.server.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.pack.api.KeyList;
import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.api.VersionState;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.signature.TrustedKeys;
import dev.cloudbaker.server.harness.Answer;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Cluster;
import dev.cloudbaker.server.storage.Database;
import dev.cloudbaker.testing.Corpus;
import dev.cloudbaker.testing.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/**
 * Uploads while processes are killed and the database crashes, then accounts for every upload. The bakes are real ones,
 * and every fifth upload is a model of the corpus, where there is one.
 * {@code scripts/soak} runs it; its name keeps it out of the quick tests.
 */
class Soak {
    private static final int UPLOADS = Integer.getInteger("soak.uploads", 200);
    private static final int KILLS = Integer.getInteger("soak.kills", 20);
    private static final int CREATORS = 20;
    private static final int ONE_REAL_IN = 5;

    /** Larger ones would leave the kills little but texture encoding to meet. */
    private static final long LARGEST_MODEL = 3_000_000;

    /** Uploads keep only this far ahead of the bakes, so that kills meet uploads, bakes and signing alike. */
    private static final int IN_FLIGHT = 8;

    private static final Path LIB = Prerequisites.root().resolve("baker-service/cli/target/dist/lib");
    private static final Map<String, String> REAL_BAKER = Map.of(
            "baker.bake.classpath",
            LIB.resolve("baker.jar") + File.pathSeparator + LIB.resolve("*"),
            "baker.bake.saved-classes",
            LIB.resolve("bake.jsa").toString(),
            "baker.bake.main-class",
            JobFolder.MAIN_CLASS,
            "baker.bake.retry-delay",
            "2s");

    @TempDir
    Path folder;

    private final List<Map<String, String>> models = realModels();
    private final Random random = new Random(1);
    private final AtomicInteger ended = new AtomicInteger();
    private final AtomicInteger killed = new AtomicInteger();
    private final Map<Integer, VersionStatus> results = new ConcurrentHashMap<>();

    @Test
    void twoApiAndTwoWorkerProcessesLoseNothing() throws Exception {
        try (Cluster cluster = new Cluster(folder)) {
            Map<String, String> worker = cluster.worker();
            worker.putAll(REAL_BAKER);
            try (Fleet fleet = new Fleet(folder, List.of(cluster.api(), cluster.api(), worker, worker), 2);
                    Database database = cluster.postgres().open(cluster.database())) {
                soak("PostgreSQL and S3", fleet, () -> {
                    cluster.postgres().crash();
                    cluster.postgres().start();
                });
                assertNothingDoubled(database);
            }
        }
    }

    @Test
    void theEmbeddedDefaultLosesNothing() throws Exception {
        try (Fleet fleet = new Fleet(folder, List.of(REAL_BAKER), 1)) {
            // Every kill is a crash of its database too.
            soak("embedded", fleet, () -> {});
        }
        try (Database database = Database.embedded(folder.resolve("process0/database"))) {
            assertNothingDoubled(database);
        }
    }

    private void soak(String name, Fleet fleet, Runnable crashDatabase) throws Exception {
        Instant start = Instant.now();
        List<String> tokens = new ArrayList<>();
        while (tokens.size() < CREATORS) {
            tokens.add(fleet.anyApi().creator().token());
        }
        ExecutorService creators = Executors.newFixedThreadPool(IN_FLIGHT);
        try {
            List<Future<?>> uploads = IntStream.range(0, UPLOADS)
                    .<Future<?>>mapToObj(
                            number -> creators.submit(() -> upload(fleet, tokens.get(number % CREATORS), number)))
                    .toList();
            for (int kill = 1; kill <= KILLS; kill++) {
                int due = endedBefore(kill);
                await().atMost(Duration.ofMinutes(20)).until(() -> ended.get() >= due);
                Thread.sleep(random.nextInt(2000));
                fleet.killAndRestart(kill % fleet.size());
                killed.set(kill);
                if (kill == KILLS / 2) {
                    crashDatabase.run();
                }
                System.out.printf("Soak, %s: kill %d, %d uploads ended%n", name, kill, ended.get());
            }
            for (Future<?> upload : uploads) {
                upload.get();
            }
        } finally {
            creators.shutdownNow();
        }
        assertThat(results.values()).hasSize(UPLOADS).allMatch(status -> status.state() == VersionState.BAKED);
        int packs = verifyPacks(fleet);
        System.out.printf(
                "Soak, %s: %d uploads, %d of them real models, baked through %d kills in %d s; %d packs verified%n",
                name,
                results.size(),
                IntStream.range(0, UPLOADS).filter(this::isReal).count(),
                KILLS,
                Duration.between(start, Instant.now()).toSeconds(),
                packs);
    }

    /** How many uploads end before a kill is due. */
    private static int endedBefore(int kill) {
        return kill * (UPLOADS - IN_FLIGHT) / (KILLS + 1);
    }

    private void upload(Fleet fleet, String token, int number) {
        try {
            // However slow a restart is, there is work left for the kills after it.
            await().forever()
                    .pollInSameThread()
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> number < endedBefore(killed.get() + 1) + IN_FLIGHT);
            Map<String, String> model = isReal(number)
                    ? models.get(number / ONE_REAL_IN % models.size())
                    : Map.of("entry", "tiny.gltf", "type", "cosmetic");
            byte[] content = isReal(number)
                    ? Files.readAllBytes(Corpus.path("models/" + model.get("name") + "/" + model.get("entry")))
                    : TinyModel.gltf(number);
            Function<Client, Answer> send = client -> client.postFile(
                    "/mods",
                    model.get("entry"),
                    content,
                    Map.of("type", model.get("type"), "name", "Soak " + number),
                    "Idempotency-Key",
                    "soak-" + number);
            UploadReceipt receipt = fleet.persist(token, send).expect(202).as(UploadReceipt.class);
            String version = "/mods/" + receipt.id() + "/versions/" + receipt.version();
            results.put(
                    number,
                    await().atMost(Duration.ofMinutes(20))
                            .pollInSameThread()
                            .pollInterval(Duration.ofSeconds(2))
                            .until(
                                    () -> fleet.persist(token, client -> client.get(version))
                                            .expect(200)
                                            .as(VersionStatus.class),
                                    status -> status.state().ended()));
            assertThat(fleet.persist(token, send).expect(202).as(UploadReceipt.class))
                    .isEqualTo(receipt);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            ended.incrementAndGet();
        }
    }

    private boolean isReal(int number) {
        return !models.isEmpty() && number % ONE_REAL_IN == 0;
    }

    /** Those that are one file. */
    private static List<Map<String, String>> realModels() {
        try {
            return Corpus.table("models.tsv").stream()
                    .filter(model -> model.get("entry").matches(".*\\.(glb|vrm)")
                            && !model.get("name").startsWith("feat-")
                            && Long.parseLong(model.get("bytes")) < LARGEST_MODEL)
                    .toList();
        } catch (TestAbortedException noCorpus) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As the admin, since a real model may be held. */
    private int verifyPacks(Fleet fleet) throws IOException {
        String admin = fleet.anyApi().admin().token();
        KeyList keys = fleet.persist(null, client -> client.get("/keys")).as(KeyList.class);
        int verified = 0;
        for (Map.Entry<Integer, VersionStatus> result : results.entrySet()) {
            for (Platform platform : Platform.values()) {
                String route = "/mods/" + result.getValue().id() + "/versions/1/packs/" + platform.id();
                byte[] bytes = fleet.persist(admin, client -> client.download(route))
                        .expect(200)
                        .bytes();
                Pack pack = Pack.open(Files.write(folder.resolve(verified++ + ".pck"), bytes));
                new TrustedKeys(keys.keys()).verify(pack);
                new TrustedKeys(keys.rsaKeys()).verify(pack);
                assertThat(Digests.sha256(pack.file()))
                        .isEqualTo(result.getValue().platforms().get(platform).hash());
                assertThat(pack.manifest().mod().name()).isEqualTo("Soak " + result.getKey());
            }
        }
        return verified;
    }

    private static void assertNothingDoubled(Database database) {
        Function<String, Integer> count = rows -> database.query(handle -> handle.select("SELECT COUNT(*) FROM " + rows)
                .mapTo(Integer.class)
                .one());
        assertThat(Stream.of("mods", "versions", "bakes").map(count)).containsOnly(UPLOADS);
        assertThat(count.apply("listings WHERE platform = 'PC'")
                        + count.apply("cases WHERE ground = 'ANY' AND platform = 'PC'"))
                .isEqualTo(UPLOADS);
        assertThat(count.apply("packs")).isEqualTo(2 * UPLOADS);
        System.out.printf(
                "Soak: none doubled; %d bakes needed more than one attempt%n", count.apply("bakes WHERE attempt > 1"));
    }
}
