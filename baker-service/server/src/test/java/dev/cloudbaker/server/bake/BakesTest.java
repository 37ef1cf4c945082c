package dev.cloudbaker.server.bake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Accounts;
import dev.cloudbaker.server.account.Role;
import dev.cloudbaker.server.harness.Postgres;
import dev.cloudbaker.server.harness.ReleasedService;
import dev.cloudbaker.server.mod.ModEdit;
import dev.cloudbaker.server.mod.Removals;
import dev.cloudbaker.server.mod.StoredUpload;
import dev.cloudbaker.server.mod.Uploads;
import dev.cloudbaker.server.queue.BakeQueue;
import dev.cloudbaker.server.queue.BakeState;
import dev.cloudbaker.server.storage.Blobs;
import dev.cloudbaker.server.storage.Database;
import dev.cloudbaker.server.storage.LocalBlobStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The queue and the moves of a bake, on both databases. */
@ParameterizedClass
@ValueSource(strings = {"embedded", "postgres"})
class BakesTest {
    private final BakeQueue queue = new BakeQueue();
    private final Path folder;
    private final Database database;
    private final Bakes bakes;

    BakesTest(String kind, @TempDir Path folder) throws IOException {
        this.folder = folder;
        database = kind.equals("embedded")
                ? Database.embedded(folder.resolve("database"))
                : Postgres.shared().open(Postgres.shared().createDatabase());
        bakes = new Bakes(database, queue);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void aWorkerThatComesBackLateChangesNothingAndABakeEndsOnce() throws IOException {
        upload(new Accounts(database).create("A", Role.CREATOR, null), "a");
        Bake late = bakes.claim(1, "test").orElseThrow();
        Bake successor = bakes.claim(1, "test").orElseThrow();

        assertThat(bakes.report(late, new BakeProgress(BakeStage.PACKING, 1))).isFalse();
        assertThat(bakes.abandon(late, BakeState.BAKING, BakeState.FAILED, "late"))
                .isFalse();
        assertThat(bakes.handOver(late, Map.of("late", late.sourceHash()))).isFalse();
        bakes.release(late);
        assertThat(bakes.handOver(successor, Map.of("in time", successor.sourceHash())))
                .isTrue();
        assertThat(bakes.claim(1, "test")).isEmpty();
        assertThat(bakes.files(successor)).containsOnlyKeys("in time");

        AtomicInteger published = new AtomicInteger();
        assertThat(bakes.complete(successor, handle -> published.incrementAndGet()))
                .isTrue();
        assertThat(bakes.complete(successor, handle -> published.incrementAndGet()))
                .isFalse();
        assertThat(published).hasValue(1);
    }

    @Test
    void aRebakeOfEverythingSkipsWhatIsQueuedOrWithdrawn() throws IOException {
        Account creator = new Accounts(database).create("A", Role.CREATOR, null);
        upload(creator, "refused");
        bakes.abandon(bakes.claim(1, "test").orElseThrow(), BakeState.BAKING, BakeState.REFUSED, "no");
        upload(creator, "queued");
        String withdrawn = upload(creator, "withdrawn").id();
        database.change(handle -> Removals.withdraw(handle, withdrawn, creator));

        assertThat(database.<Integer>transaction(handle -> queue.addRebakes(handle, null)))
                .isEqualTo(1);
        assertThat(database.<Integer>transaction(handle -> queue.addRebakes(handle, null)))
                .isZero();
        assertThat(bakes.claim(3, "test")).isEmpty();
        assertThat(bakes.claim(4, "test").orElseThrow().modId()).startsWith("refused");
    }

    @Test
    void aNewBakerQueuesWhatIsPublishedOnceAndWhatFailedAtMostThreeTimes() throws IOException {
        try (Database released = ReleasedService.unpack(
                        database.isEmbedded() ? "embedded" : "postgres", folder.resolve("old"))
                .open()) {
            List<Integer> queued = new ArrayList<>();
            for (int start = 0; start < 4; start++) {
                queued.add(released.transaction(handle -> queue.addUpgrades(handle, null, "new")));
                released.change(
                        handle -> handle.execute(
                                "UPDATE bakes SET state = CASE WHEN mod_id LIKE 'plain%' THEN 'FAILED' ELSE 'REFUSED' END WHERE state = 'QUEUED'"));
            }

            assertThat(queued).containsExactly(5, 1, 1, 0);
        }
    }

    private UploadReceipt upload(Account creator, String name) throws IOException {
        Blobs blobs = new Blobs(database, new LocalBlobStore(folder.resolve("blobs"), folder));
        return new Uploads(database, blobs, queue, Profiles.defaults(), List.of())
                .accept(
                        creator,
                        null,
                        new StoredUpload(
                                Files.writeString(folder.resolve(name), name),
                                "a.glb",
                                new ModEdit(name, null, null, null, null),
                                false,
                                false,
                                null));
    }
}
