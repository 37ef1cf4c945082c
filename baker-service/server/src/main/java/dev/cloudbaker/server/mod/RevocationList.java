package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.Revocations;
import dev.cloudbaker.pack.profile.Platform;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The packs that games must remove from their caches, numbered in the order in which they were revoked. */
final class RevocationList {
    private static final int PAGE = 1000;

    private RevocationList() {}

    /** A revocation and its place in the list. */
    public record Row(
            long number, String hash, String modId, int version, Platform platform, Revocations.Cause cause) {}

    static void add(Handle handle, String hash, Revocations.Cause cause) {
        handle.execute("UPDATE revocation_counter SET last_number = last_number + 1");
        handle.execute(
                "INSERT INTO revocations (number, pack_hash, cause) VALUES ((SELECT last_number FROM revocation_counter), ?, ?)",
                hash,
                cause);
    }

    static Revocations after(Handle handle, long since) {
        long last = handle.select("SELECT last_number FROM revocation_counter")
                .mapTo(Long.class)
                .one();
        // A game is ahead of the list only after a restore from a backup. It then reads the list anew.
        long start = since > last ? 0 : since;
        List<Row> rows = handle.select(
                        "SELECT r.number, r.cause, p.* FROM revocations r JOIN packs p ON p.hash = r.pack_hash"
                                + " WHERE r.number > ? ORDER BY r.number LIMIT " + PAGE,
                        start)
                .mapTo(Row.class)
                .list();
        long next = rows.isEmpty() ? start : rows.get(rows.size() - 1).number();
        return new Revocations(
                rows.stream()
                        .map(row -> new Revocations.Revocation(
                                row.hash(), row.modId(), row.version(), row.platform(), row.cause()))
                        .toList(),
                next,
                next < last);
    }
}
