package dev.cloudbaker.server.strike;

import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.server.limit.HourlyLimit;
import dev.cloudbaker.server.limit.LimitSettings;
import dev.cloudbaker.server.mod.StoredPack;
import dev.cloudbaker.server.storage.Database;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Takes play reports in, each once. */
@Singleton
final class Plays {
    private final Database database;
    private final Referrals referrals;
    private final MeterRegistry metrics;
    private final HourlyLimit rate;

    Plays(Database database, Referrals referrals, MeterRegistry metrics, LimitSettings limits) {
        this.database = database;
        this.referrals = referrals;
        this.metrics = metrics;
        this.rate = new HourlyLimit("plays", limits.playsPerHour());
    }

    /** Only packs that the service has published count: a game may also play a local bake. */
    void record(String deviceId, PlayReport play) {
        List<StoredPack> packs = database.query(handle -> oncePublished(handle, play));
        if (database.transaction(handle -> add(handle, deviceId, play, packs))) {
            metrics.counter("baker.plays", "platform", play.platform().id()).increment();
            metrics.counter("baker.strikes", "platform", play.platform().id()).increment(play.strikeCount());
        }
        // A repeat is considered too: the first attempt may have ended just before this.
        if (play.strikeCount() > 0 || play.missedFrames() > 0) {
            packs.stream().filter(StoredPack::published).forEach(pack -> referrals.considerStrikes(pack, deviceId));
        }
    }

    static long today() {
        return LocalDate.now(ZoneOffset.UTC).toEpochDay();
    }

    /** In order of hash, so that transactions lock their tallies in one order. */
    private static List<StoredPack> oncePublished(Handle handle, PlayReport play) {
        List<String> hashes = play.packs().stream().map(ActivePack::sha256).toList();
        return hashes.isEmpty()
                ? List.of()
                : handle.createQuery(
                                "SELECT * FROM packs WHERE hash IN (<hashes>) AND (status = 'PUBLISHED' OR revoked) ORDER BY hash")
                        .bindList("hashes", hashes)
                        .mapTo(StoredPack.class)
                        .list();
    }

    private boolean add(Handle handle, String deviceId, PlayReport play, List<StoredPack> packs) {
        String id = play.id().toString();
        int added = handle.execute(
                """
                INSERT INTO plays (id, device_id, seconds, frames, missed_frames, starved_frames, strikes, listed_strikes, epoch_day)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                id,
                deviceId,
                play.seconds(),
                play.frames(),
                play.missedFrames(),
                play.starvedFrames(),
                play.strikeCount(),
                new String(Json.bytes(packs.isEmpty() ? List.of() : play.strikes()), StandardCharsets.UTF_8),
                today());
        if (added == 0) {
            return false;
        }
        rate.take(handle, deviceId);
        play.causes()
                .forEach((cause, strikes) ->
                        handle.execute("INSERT INTO play_causes VALUES (?, ?, ?)", id, cause, strikes));
        for (StoredPack pack : packs) {
            handle.execute("INSERT INTO play_packs VALUES (?, ?)", pack.hash(), id);
            handle.execute(
                    "INSERT INTO device_tallies (pack_hash, device_id) VALUES (?, ?) ON CONFLICT DO NOTHING",
                    pack.hash(),
                    deviceId);
            handle.execute(
                    """
                    UPDATE device_tallies SET seconds = seconds + ?, frames = frames + ?, missed_frames = missed_frames + ?,
                        strikes = strikes + ?, epoch_day = ?
                    WHERE pack_hash = ? AND device_id = ?""",
                    play.seconds(),
                    play.frames(),
                    play.missedFrames(),
                    play.strikeCount(),
                    today(),
                    pack.hash(),
                    deviceId);
        }
        return true;
    }
}
