package dev.cloudbaker.server.strike;

import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.server.storage.Database;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/**
 * The running totals of some packs, in which no device outweighs the rest. One that has more strikes, missed frames or
 * time than all others together is scaled down to their sum. Only a device that leads in one of those can be such, so
 * its plays are the only ones that are read.
 */
final class WeightedTotals {
    /**
     * A figure, and how much of it any device may have beside a single other one, however little that has: half a
     * report's worth of strikes, three seconds of missed frames, three songs. Beside more devices it may have less.
     */
    private enum Measure {
        STRIKES("strikes", 16),
        MISSED_FRAMES("missed_frames", 180),
        SECONDS("seconds", 600);

        final String column;
        final double ordinary;

        Measure(String column, double ordinary) {
            this.column = column;
            this.ordinary = ordinary;
        }

        double of(Sums sums) {
            return switch (this) {
                case STRIKES -> sums.strikes();
                case MISSED_FRAMES -> sums.missedFrames();
                case SECONDS -> sums.seconds();
            };
        }
    }

    /** A device that counts for less, and its plays. */
    record Limited(String deviceId, double weight, List<StoredPlay> plays) {}

    private final Handle handle;
    private final List<String> hashes;
    private final List<Limited> limited = new ArrayList<>();
    private final Map<PlaySums.Row, Sums> excess = new HashMap<>();
    private final long devices;
    private final Sums all;

    /** The packs are one, or all of one version and platform. */
    WeightedTotals(Handle handle, List<String> hashes) {
        this.handle = handle;
        this.hashes = hashes;
        Sums raw = query("SELECT * FROM pack_totals WHERE pack_hash IN (<hashes>)").mapTo(Sums.class).list().stream()
                .reduce(Sums.NONE, Sums::plus);
        devices = query("SELECT COALESCE(SUM(" + (hashes.size() == 1 ? "devices" : "version_devices")
                        + "), 0) FROM pack_totals WHERE pack_hash IN (<hashes>)")
                .mapTo(Long.class)
                .one();
        Sums weighted = raw;
        for (String device : devices > 1 ? leaders() : Set.<String>of()) {
            Sums own = hashes.stream()
                    .map(hash -> PlaySums.ofDevice(handle, hash, device))
                    .reduce(Sums.NONE, Sums::plus);
            double weight = weight(own, raw.minus(own), devices - 1);
            if (weight < 1) {
                weighted = weighted.minus(own.weighted(1 - weight).withPlays(0));
                limit(device, weight);
            }
        }
        all = weighted;
    }

    Sums all() {
        return all;
    }

    long devices() {
        return devices;
    }

    List<Limited> limited() {
        return limited;
    }

    /** Every row of a table that has few for a pack, by its column's value. */
    Map<Object, Sums> by(PlaySums.Split split) {
        return read(split, query("SELECT * FROM " + split.table + " WHERE pack_hash IN (<hashes>)"));
    }

    /** The plays in which one of these other packs was active too. */
    Sums with(List<String> others) {
        Sums together = Sums.NONE;
        for (String hash : hashes) {
            for (String other : others) {
                Query pair =
                        handle.select("SELECT * FROM pack_pairs WHERE pack_hash = ? AND other_hash = ?", hash, other);
                together = together.plus(read(PlaySums.Split.COMPANION, pair).getOrDefault(other, Sums.NONE));
            }
        }
        return together;
    }

    /** Other packs, among which are the {@code most} with the most strikes beside these. */
    List<String> likelyCompanions(int most) {
        long distorted = excess.keySet().stream()
                .filter(row -> row.split() == PlaySums.Split.COMPANION)
                .count();
        return hashes.stream()
                .flatMap(hash -> handle
                        .select(
                                "SELECT other_hash FROM pack_pairs"
                                        + Database.usingIndex(handle, "pack_pairs_by_strikes")
                                        + " WHERE pack_hash = ? ORDER BY pack_hash, strikes DESC, plays DESC LIMIT ?",
                                hash,
                                most + Math.min(distorted, PlayReport.MOST_PACKS))
                        .mapTo(String.class)
                        .list()
                        .stream())
                .filter(other -> !hashes.contains(other))
                .distinct()
                .toList();
    }

    private static double weight(Sums own, Sums rest, long others) {
        return Stream.of(Measure.values())
                .mapToDouble(measure -> Math.max(measure.of(rest), measure.ordinary / others) / measure.of(own))
                .reduce(1, Math::min);
    }

    private Set<String> leaders() {
        Set<String> leaders = new TreeSet<>();
        for (String hash : hashes) {
            for (Measure measure : Measure.values()) {
                handle.select(
                                "SELECT device_id FROM pack_devices WHERE pack_hash = ? ORDER BY pack_hash, "
                                        + measure.column + " DESC LIMIT 1",
                                hash)
                        .mapTo(String.class)
                        .findOne()
                        .ifPresent(leaders::add);
            }
        }
        return leaders;
    }

    private void limit(String device, double weight) {
        List<String> ids = hashes.stream()
                .flatMap(hash -> handle
                        .select(
                                "SELECT play_id FROM pack_plays WHERE pack_hash = ? AND device_id = ? LIMIT "
                                        + Plays.MOST_OF_ONE_DEVICE,
                                hash,
                                device)
                        .mapTo(String.class)
                        .list()
                        .stream())
                .toList();
        List<StoredPlay> plays = StoredPlay.read(handle, ids);
        limited.add(new Limited(device, weight, plays));
        new PlaySums(plays, hashes::contains)
                .rows()
                .forEach((row, sums) ->
                        excess.merge(row, sums.weighted(1 - weight).withPlays(0), Sums::plus));
    }

    private Map<Object, Sums> read(PlaySums.Split split, Query query) {
        Map<Object, Sums> parts = new HashMap<>();
        query.map((row, context) -> Map.entry(
                        new PlaySums.Row(split, row.getString("pack_hash"), row.getObject(split.column)), Sums.of(row)))
                .forEach(row -> parts.merge(
                        row.getKey().part(),
                        row.getValue().minus(excess.getOrDefault(row.getKey(), Sums.NONE)),
                        Sums::plus));
        return parts;
    }

    private Query query(String sql) {
        return handle.createQuery(sql).bindList("hashes", hashes);
    }
}
