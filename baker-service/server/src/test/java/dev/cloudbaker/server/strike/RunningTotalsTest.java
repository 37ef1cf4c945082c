package dev.cloudbaker.server.strike;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.pack.play.Strike;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.account.Devices;
import dev.cloudbaker.server.harness.ReleasedService;
import dev.cloudbaker.server.limit.LimitSettings;
import dev.cloudbaker.server.mod.PackList;
import dev.cloudbaker.server.mod.Publishing;
import dev.cloudbaker.server.mod.SignedPack;
import dev.cloudbaker.server.mod.StoredPack;
import dev.cloudbaker.server.storage.Blob;
import dev.cloudbaker.server.storage.Database;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The running totals, on both databases as release 0.1.0 left them, against sums that the test makes itself. */
@ParameterizedClass
@ValueSource(strings = {"embedded", "postgres"})
class RunningTotalsTest {
    private final Path folder;
    private final Database database;
    private final Referrals referrals;
    private final Plays plays;
    private final StoredPack plain;
    private final StoredPack waived;
    private final List<StoredPack> unplayed;

    RunningTotalsTest(String kind, @TempDir Path folder) throws IOException {
        this.folder = folder;
        database = ReleasedService.unpack(kind, folder).open();
        SmallRyeConfig config = settings("1");
        referrals = new Referrals(database, config.getConfigMapping(StrikeSettings.class));
        plays = new Plays(database, referrals, new SimpleMeterRegistry(), config.getConfigMapping(LimitSettings.class));
        plain = ReleasedService.packs(database, "plain").newest().orElseThrow();
        waived = ReleasedService.packs(database, "waived").newest().orElseThrow();
        unplayed = ReleasedService.packs(database, "twice").published().packs();
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void theEmbeddedDatabaseReadsTheFirstFewRowsOfEachRankingFromAnIndex() {
        assumeTrue(database.isEmbedded());
        Set<String> rankings = new TreeSet<>();
        database.change(handle -> {
            handle.setSqlLogger(new SqlLogger() {
                @Override
                public void logBeforeExecution(StatementContext statement) {
                    rankings.add(statement.getParsedSql().getSql());
                }
            });
            PlayHistory.of(handle, new PackList(List.of(plain)));
        });
        rankings.removeIf(sql -> !sql.matches(".* ORDER BY .* LIMIT .*"));

        assertThat(rankings).hasSize(5).allSatisfy(sql -> {
            try (Connection connection = database.dataSource().getConnection();
                    PreparedStatement explain = connection.prepareStatement("EXPLAIN " + sql);
                    ResultSet plan = explain.executeQuery()) {
                assertThat(plan.next() ? plan.getString(1) : "").contains("/* index sorted */");
            }
        });
    }

    @Test
    void theUpgradeAddsUpWhatWasStoredExceptTheImpossible() {
        Evidence evidence = evidence(plain);

        assertThat(List.of(evidence.plays(), evidence.devices(), evidence.strikes(), evidence.frames()))
                .containsExactly(3L, 3L, 18L, 3 * 7206L);
        assertThat(evidence.causes()).isEqualTo(Map.of(Cause.GPU, 18L));
        assertThat(evidence.days())
                .singleElement()
                .extracting(Evidence.Day::strikesPerMinute)
                .isEqualTo(3.0);
        assertThat(evidence.companions())
                .extracting(
                        Evidence.Companion::pack,
                        Evidence.Companion::plays,
                        Evidence.Companion::strikesPerMinuteWith,
                        Evidence.Companion::strikesPerMinuteWithout,
                        Evidence.Companion::strikesPerMinuteElsewhere)
                .containsExactly(tuple(waived.hash(), 3L, 3.0, null, null));
        assertThat(evidence.sample().strikes()).isEqualTo(3);

        OldPlays.deleteBefore(database, Devices.dayOf(Instant.now()) + 1);
        for (String table : List.of(
                "plays",
                "play_causes",
                "pack_plays",
                "pack_days",
                "pack_pairs",
                "pack_causes",
                "pack_devices",
                "device_tallies",
                "pack_totals WHERE plays <> 0 OR devices <> 0 OR version_devices <> 0 OR strikes <> 0")) {
            assertThat(database.<Integer>query(handle -> handle.select("SELECT COUNT(*) FROM " + table)
                            .mapTo(Integer.class)
                            .one()))
                    .as(table)
                    .isZero();
        }
    }

    @Test
    void playsThatArriveTogetherAndLeaveLaterKeepTheTotalsExact() throws Exception {
        Random random = new Random(1);
        List<Map.Entry<String, PlayReport>> sent = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            List<StoredPack> active =
                    unplayed.stream().filter(pack -> random.nextBoolean()).toList();
            sent.add(Map.entry(
                    "device" + random.nextInt(15), play(60 + random.nextInt(120), random.nextInt(4), active)));
        }
        ExecutorService games = Executors.newFixedThreadPool(4);
        for (Future<?> done : sent.stream()
                .map(each -> games.submit(() -> plays.record(each.getKey(), each.getValue())))
                .toList()) {
            done.get();
        }
        games.shutdown();
        assertAddedUp(sent);
        for (StoredPack pack : unplayed) {
            Referrals.DeviceCount kept = database.query(handle -> referrals.count(handle, pack.hash()));
            Referrals lenient = new Referrals(database, settings("1000").getConfigMapping(StrikeSettings.class));
            assertThat(database.<Referrals.DeviceCount>query(handle -> lenient.count(handle, pack.hash())))
                    .isEqualTo(new Referrals.DeviceCount(kept.devices(), 0));
            assertThat(database.<Referrals.DeviceCount>query(handle -> referrals.count(handle, pack.hash())))
                    .as("counted anew")
                    .isEqualTo(kept);
        }

        // The first 110 came a day earlier, which is more than one batch.
        database.change(handle -> {
            List<StoredPlay> early = StoredPlay.read(
                    handle,
                    sent.subList(0, 110).stream()
                            .map(each -> each.getValue().id().toString())
                            .toList());
            new PlaySums(early).takeFrom(handle);
            early.forEach(play -> handle.execute("UPDATE plays SET epoch_day = 5 WHERE id = ?", play.id()));
            new PlaySums(StoredPlay.read(
                            handle, early.stream().map(StoredPlay::id).toList()))
                    .addTo(handle);
        });
        assertThat(OldPlays.deleteBefore(database, 6)).isEqualTo(110);
        assertAddedUp(sent.subList(110, 120));
    }

    @Test
    void aDeviceThatPlaysTwoPacksOfAVersionCountsOnceAndLeavesOnce() {
        StoredPack old = unplayed.get(0);
        database.change(handle -> new Publishing(List.of())
                .renew(handle, old.hash(), new Blob("0".repeat(64), 1), new SignedPack.KeyIds("next", null)));
        PackList both = ReleasedService.packs(database, "twice").siblingsOf(old);
        both.packs().forEach(pack -> plays.record("device", play(60, 0, List.of(pack))));
        Supplier<List<Long>> figures = () -> {
            Evidence evidence = database.query(handle -> PlayHistory.of(handle, both));
            return List.of(evidence.plays(), evidence.devices());
        };

        assertThat(figures.get()).containsExactly(2L, 1L);
        OldPlays.deleteBefore(database, Devices.dayOf(Instant.now()) + 1);
        assertThat(figures.get()).containsExactly(0L, 0L);
    }

    @Test
    void noOneDeviceSwampsAModsFiguresOrHidesThem() {
        StoredPack clean = unplayed.get(0);
        IntStream.range(0, 10).forEach(device -> plays.record("device" + device, play(120, 0, List.of(clean))));
        IntStream.range(0, 5).forEach(again -> plays.record("loud", play(86_400, 5_000_000, List.of(clean, waived))));
        plays.record("quiet", play(86_400, 0, List.of(plain)));

        Evidence framed = evidence(clean);
        assertThat(framed.limitedDevices()).isEqualTo(1);
        assertThat(framed.plays()).isEqualTo(15);
        assertThat(framed.strikesPerMinute()).isLessThan(0.1);
        assertThat(framed.days().get(0).strikesPerMinute()).isLessThan(0.1);
        assertThat(framed.causes().get(Cause.GPU)).isEqualTo(framed.strikes()).isLessThan(3);
        assertThat(framed.sample().strikes()).isZero();
        assertThat(evidence(plain).strikesPerMinute())
                .as("three devices at 3 a minute, against one of equal weight")
                .isCloseTo(1.5, within(1e-6));
    }

    @Test
    void theEmbeddedFileStaysNearItsData() throws IOException {
        Assumptions.assumeTrue(database.isEmbedded());
        for (int i = 0; i < 400; i++) {
            plays.record("device" + i % 80, play(120, i % 3, List.of(plain, waived)));
        }

        // Left to itself, H2 makes it over 20 MB.
        assertThat(Files.size(folder.resolve("database/baker.mv.db"))).isLessThan(5_000_000);
    }

    private void assertAddedUp(List<Map.Entry<String, PlayReport>> sent) {
        for (StoredPack pack : unplayed) {
            List<Map.Entry<String, PlayReport>> own =
                    sent.stream().filter(each -> has(each.getValue(), pack)).toList();
            long strikes = own.stream()
                    .mapToLong(each -> each.getValue().strikeCount())
                    .sum();
            Evidence evidence = evidence(pack);
            assertThat(evidence.plays()).isEqualTo(own.size());
            assertThat(evidence.devices())
                    .isEqualTo(own.stream().map(Map.Entry::getKey).distinct().count());
            assertThat(evidence.limitedDevices()).isZero();
            assertThat(evidence.strikes())
                    .isEqualTo(strikes)
                    .isEqualTo(evidence.causes().get(Cause.GPU));
            assertThat(evidence.minutes())
                    .isCloseTo(
                            own.stream()
                                            .mapToDouble(each -> each.getValue().seconds())
                                            .sum()
                                    / 60,
                            within(1e-9));
            assertThat(evidence.days())
                    .singleElement()
                    .extracting(Evidence.Day::strikes)
                    .isEqualTo(strikes);
            assertThat(evidence.companions().stream()
                            .mapToLong(Evidence.Companion::plays)
                            .sum())
                    .isEqualTo(own.stream()
                            .mapToLong(each -> each.getValue().packs().size() - 1)
                            .sum());
        }
    }

    private static boolean has(PlayReport play, StoredPack pack) {
        return play.packs().stream().anyMatch(active -> active.sha256().equals(pack.hash()));
    }

    private Evidence evidence(StoredPack pack) {
        return database.query(handle -> PlayHistory.of(handle, new PackList(List.of(pack))));
    }

    private static PlayReport play(int seconds, int strikes, List<StoredPack> active) {
        return new PlayReport(
                UUID.randomUUID(),
                Platform.MOBILE,
                60,
                seconds,
                60 * seconds,
                strikes,
                0,
                strikes,
                Map.of(Cause.GPU, strikes),
                active.stream()
                        .map(pack -> new ActivePack(pack.modId(), pack.version(), pack.hash()))
                        .toList(),
                strikes == 0 ? List.of() : List.of(new Strike(30, 25, List.of(Cause.GPU), List.of(), List.of())));
    }

    private static SmallRyeConfig settings(String strikesPerMinute) {
        return new SmallRyeConfigBuilder()
                .withConverter(MemorySize.class, 100, new MemorySizeConverter())
                .withMapping(StrikeSettings.class)
                .withMapping(LimitSettings.class)
                .withDefaultValue("baker.strikes.per-minute", strikesPerMinute)
                .build();
    }
}
