package dev.cloudbaker.server.soak;

import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.report.Details;
import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.account.Devices;
import dev.cloudbaker.server.harness.Played;
import dev.cloudbaker.server.mod.BakeSummary;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.flywaydb.core.Flyway;

/**
 * Fills a database as release 0.1.0 would have left it after a long life, so that opening it tries the migration too.
 * One mod in twenty is held on mobile. There are five plays to a mod, over 90 days and five to a device, each of three
 * mods. One play in ten has strikes, and mod 0 is in three of ten.
 */
final class SeededHistory {
    static final int POPULAR = 0;

    private static final int BATCH = 2000;

    /** A service on PostgreSQL starts only if it finds one of the first uploads in its store. */
    private static final int STORED_UPLOADS = 100;

    private final Connection connection;
    private final int mods;
    private final Random random = new Random(1);
    private final Map<String, PreparedStatement> inserts = new LinkedHashMap<>();

    private SeededHistory(Connection connection, int mods) {
        this.connection = connection;
        this.mods = mods;
    }

    /** Every bake's report is the stored file {@code report}. */
    static void write(String url, String user, String password, int mods, String report) throws SQLException {
        Flyway.configure().dataSource(url, user, password).target("20").load().migrate();
        boolean embedded = url.startsWith("jdbc:h2:");
        try (Connection connection = DriverManager.getConnection(url, user, password);
                Statement statement = connection.createStatement()) {
            // The rows' references are right, and checking each is most of what writing them costs. H2 would also keep
            // tens of gigabytes of dead pages.
            statement.execute(
                    embedded
                            ? "SET REFERENTIAL_INTEGRITY FALSE; SET CACHE_SIZE 2000000; SET RETENTION_TIME 0"
                            : "SET session_replication_role = replica");
            connection.setAutoCommit(false);
            SeededHistory history = new SeededHistory(connection, mods);
            history.addMods(report);
            history.addPlays();
            if (embedded) {
                // The file keeps these settings, so they go back to H2's defaults.
                statement.execute("SET CACHE_SIZE 16384; SET RETENTION_TIME 45000");
                statement.execute("SHUTDOWN COMPACT");
            }
        }
    }

    static String idOf(int mod) {
        return "mod-" + hash("id " + mod).substring(0, 12);
    }

    /** The mod's pack for mobile. */
    static String packOf(int mod) {
        return hash("MOBILE " + mod);
    }

    /** Three different mods that are published. */
    static List<Integer> selection(Random random, int mods) {
        Set<Integer> active = new LinkedHashSet<>(random.nextInt(10) < 3 ? List.of(POPULAR) : List.of());
        while (active.size() < 3) {
            int mod = random.nextInt(mods);
            if (!isHeld(mod)) {
                active.add(mod);
            }
        }
        return List.copyOf(active);
    }

    private static boolean isHeld(int mod) {
        return mod % 20 == 19;
    }

    private void addMods(String report) throws SQLException {
        insert("blobs (hash, bytes)", report, 1);
        for (int mod = 0; mod < mods; mod++) {
            String id = idOf(mod);
            String owner = "creator" + mod / 10;
            ModType type = ModType.values()[mod % 4];
            OffsetDateTime at = OffsetDateTime.now(ZoneOffset.UTC).minusMinutes(mods - mod);
            String summary = new String(
                    Json.bytes(
                            new BakeSummary(new ModIdentity(id, 1, "Mod " + mod, type, null), Details.NONE, List.of())),
                    StandardCharsets.UTF_8);
            if (mod % 10 == 0) {
                insert("accounts (id, name, role)", owner, owner, "CREATOR");
            }
            insert(
                    "mods (id, owner_id, name, type, search_text, created_at)",
                    id,
                    owner,
                    "Mod " + mod,
                    type.name(),
                    id,
                    at);
            // A case's page goes through the other uploads of the same file, so most have a file of their own.
            String source = mod < STORED_UPLOADS ? report : hash("source " + mod);
            insert(
                    "versions (mod_id, version, uploader_id, source_hash, file_name, request_hash)",
                    id,
                    1,
                    owner,
                    source,
                    "a.glb",
                    "");
            insert(
                    "bakes (id, mod_id, version, rebake, state, summary, ended_at)",
                    mod,
                    id,
                    1,
                    false,
                    "BAKED",
                    summary,
                    at);
            insert("bake_files (bake_id, name, hash)", mod, JobFolder.REPORT, report);
            for (Platform platform : Platform.values()) {
                String pack = hash(platform + " " + mod);
                boolean held = isHeld(mod) && platform == Platform.MOBILE;
                insert("blobs (hash, bytes)", pack, 1);
                insert(
                        "packs (hash, mod_id, version, platform, bake_id, format, bytes, manifest_hash, key_id, over_budget, status, created_at)",
                        pack,
                        id,
                        1,
                        platform.name(),
                        mod,
                        1,
                        1,
                        pack,
                        "0",
                        held,
                        held ? "HELD" : "PUBLISHED",
                        at);
            }
            flushAfter(mod, mods);
        }
    }

    private void addPlays() throws SQLException {
        for (int device = 0; device < mods; device++) {
            insert("devices (id, hash)", deviceOf(device), hash("token " + device));
            flushAfter(device, mods);
        }
        String listed = new String(Json.bytes(Played.withStrikes(3).strikes()), StandardCharsets.UTF_8);
        int today = Devices.dayOf(Instant.now());
        for (int play = 0; play < 5 * mods; play++) {
            String id = new UUID(random.nextLong(), random.nextLong()).toString();
            int strikes = random.nextInt(10) == 0 ? 3 : 0;
            insert(
                    "plays (id, device_id, seconds, frames, missed_frames, starved_frames, strikes, listed_strikes, epoch_day)",
                    id,
                    deviceOf(random.nextInt(mods)),
                    120,
                    7200,
                    strikes,
                    0,
                    strikes,
                    strikes > 0 ? listed : "[]",
                    today - random.nextInt(90));
            insert("play_causes (play_id, cause, strikes)", id, "GPU", strikes);
            for (int mod : selection(random, mods)) {
                insert("play_packs (pack_hash, play_id)", packOf(mod), id);
            }
            flushAfter(play, 5 * mods);
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("""
                    INSERT INTO device_tallies SELECT k.pack_hash, y.device_id, SUM(seconds), SUM(frames), SUM(missed_frames),
                        SUM(strikes), MAX(epoch_day)
                    FROM plays y JOIN play_packs k ON k.play_id = y.id GROUP BY k.pack_hash, y.device_id""");
        }
        connection.commit();
    }

    private void insert(String tableAndColumns, Object... values) throws SQLException {
        if (!inserts.containsKey(tableAndColumns)) {
            inserts.put(
                    tableAndColumns,
                    connection.prepareStatement(
                            "INSERT INTO " + tableAndColumns + " VALUES (?" + ", ?".repeat(values.length - 1) + ")"));
        }
        PreparedStatement insert = inserts.get(tableAndColumns);
        for (int column = 0; column < values.length; column++) {
            insert.setObject(column + 1, values[column]);
        }
        insert.addBatch();
    }

    /** In the order of the tables' first use, which is the order of their references. */
    private void flushAfter(int row, int rows) throws SQLException {
        if (row % BATCH == BATCH - 1 || row == rows - 1) {
            for (PreparedStatement insert : inserts.values()) {
                insert.executeBatch();
            }
            connection.commit();
        }
    }

    private static String deviceOf(int number) {
        return UUID.nameUUIDFromBytes(Integer.toString(number).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    private static String hash(String text) {
        return Digests.sha256(StandardCharsets.UTF_8.encode(text));
    }
}
