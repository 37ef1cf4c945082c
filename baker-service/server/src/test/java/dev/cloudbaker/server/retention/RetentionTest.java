package dev.cloudbaker.server.retention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Accounts;
import dev.cloudbaker.server.account.Devices;
import dev.cloudbaker.server.harness.ReleasedService;
import dev.cloudbaker.server.http.Paging;
import dev.cloudbaker.server.mod.CatalogueQueries;
import dev.cloudbaker.server.mod.FormatRange;
import dev.cloudbaker.server.mod.Listings;
import dev.cloudbaker.server.mod.Removals;
import dev.cloudbaker.server.mod.StoredPack;
import dev.cloudbaker.server.storage.Blobs;
import dev.cloudbaker.server.storage.Database;
import dev.cloudbaker.server.storage.LocalBlobStore;
import dev.cloudbaker.server.strike.Referrals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "postgres"})
    void thirtyDaysRunFromTheUpgradeAndWhatIsStillOfUseStays(String kind) throws IOException {
        try (Database database = ReleasedService.unpack(kind, folder).open()) {
            StoredPack plain = ReleasedService.packs(database, "plain").newest().orElseThrow();
            Account owner = new Accounts(database).get("first-admin").account();
            database.change(handle -> {
                Referrals.settle(handle, plain);
                handle.execute(
                        "INSERT INTO flags (pack_hash, device_id, reason) VALUES (?, 'another', 'Open')", plain.hash());
                // These two alone share a source.
                Stream.of("waived", "held")
                        .forEach(name -> Removals.withdraw(
                                handle,
                                ReleasedService.packs(database, name)
                                        .packs()
                                        .get(0)
                                        .modId(),
                                owner));
                handle.execute(
                        "INSERT INTO devices (id, hash, seen_day) VALUES ('busy', '', ?)", Devices.dayOf(inDays(5)));
            });
            LocalBlobStore store = new LocalBlobStore(folder.resolve("blobs"), folder);
            Blobs blobs = new Blobs(database, store);
            blobs.collect(inDays(2));

            new Retention(database).sweep(inDays(29), 90);
            assertThat(blobs.collect(inDays(29))).isZero();
            assertThat(values(database, "id FROM devices")).hasSize(5);
            assertThat(values(database, "reason FROM flags")).hasSize(2);

            new Retention(database).sweep(inDays(31), 90);
            blobs.collect(inDays(31));
            assertThat(values(database, "id FROM devices")).containsExactly("busy");
            assertThat(values(database, "reason FROM flags")).containsExactly("Open");
            assertThat(values(database, "id FROM plays")).hasSize(4);
            assertThat(values(database, "hash FROM packs")).hasSize(12);
            String live = "mod_id IN (SELECT id FROM mods WHERE NOT withdrawn)";
            try (Stream<Path> files = Files.walk(folder.resolve("blobs"))) {
                assertThat(files.filter(Files::isRegularFile)
                                .map(file -> file.getFileName().toString()))
                        .containsExactlyInAnyOrderElementsOf(values(
                                database,
                                "hash FROM packs WHERE " + live
                                        + " UNION SELECT source_hash FROM versions WHERE " + live
                                        + " UNION SELECT hash FROM bake_files JOIN bakes ON id = bake_id WHERE "
                                        + live));
            }
            assertThat(values(database, "DISTINCT mod_id FROM bake_files JOIN bakes ON id = bake_id"))
                    .hasSize(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "postgres"})
    void untilItIsBakedAgainAModIsNotCountedForAClientThatCannotReadIt(String kind) throws IOException {
        try (Database database = ReleasedService.unpack(kind, folder).open()) {
            Function<FormatRange, CataloguePage> listed = formats -> new CatalogueQueries(database)
                    .list(
                            new CatalogueQueries.Filter(null, Platform.MOBILE, formats, null, null),
                            Paging.of(null, null));
            assertThat(listed.apply(new FormatRange(1, 2)).total()).isEqualTo(3);
            assertThat(listed.apply(new FormatRange(2, 2)).total()).isZero();

            StoredPack plain = ReleasedService.packs(database, "plain")
                    .published()
                    .where(pack -> pack.platform() == Platform.MOBILE)
                    .newest()
                    .orElseThrow();
            database.change(handle -> {
                handle.execute("UPDATE packs SET format = 2 WHERE hash = ?", plain.hash());
                Listings.refresh(handle, plain.modId());
            });

            CataloguePage page = listed.apply(new FormatRange(2, null));
            assertThat(page.total()).isEqualTo(1);
            assertThat(page.mods())
                    .singleElement()
                    .satisfies(mod -> assertThat(mod.platforms()).containsOnlyKeys(Platform.MOBILE));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "postgres"})
    void theUpgradeDerivesTheSameListsAsTheServiceDoes(String kind) throws IOException {
        try (Database database = ReleasedService.unpack(kind, folder).open()) {
            Supplier<List<Set<Map<String, Object>>>> derived = () -> Stream.of(
                            "listings", "listings_counts", "cases", "cases_counts", "packs", "bakes")
                    .map(table -> database.query(handle ->
                            handle.select("SELECT * FROM " + table).mapToMap().set()))
                    .toList();
            List<Set<Map<String, Object>>> migrated = derived.get();

            database.change(handle -> {
                Stream.of("listings", "listings_counts", "cases", "cases_counts")
                        .forEach(table -> handle.execute("DELETE FROM " + table));
                values(database, "id FROM mods").forEach(id -> Listings.refresh(handle, id));
            });

            assertThat(derived.get()).noneMatch(Set::isEmpty).isEqualTo(migrated);
        }
    }

    private static Instant inDays(int days) {
        return Instant.now().plus(Duration.ofDays(days));
    }

    private static List<String> values(Database database, String query) {
        return database.query(
                handle -> handle.select("SELECT " + query).mapTo(String.class).list());
    }
}
