package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.storage.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * What is derived from a mod's packs: its rows in the catalogue and the review queue, the lengths of both, and which of
 * its packs are retired. Pages then cost the same however many mods there are.
 */
public final class Listings {
    /** In place of a platform or a ground: the row that stands for all of them. */
    public static final String ANY = "ANY";

    private static final Table<Listing> CATALOGUE = new Table<>(
            "listings",
            Listing.class,
            "mod_id, platform, type, formats, created_at",
            ":modId, :platform, :type, :formats, :createdAt",
            "platform, type, formats",
            ":platform, :type, :formats");
    private static final Table<Waiting> QUEUE = new Table<>(
            "cases",
            Waiting.class,
            "mod_id, pack_hash, ground, platform, type, owner_id, uploader_id, opened_at",
            ":modId, :packHash, :ground, :platform, :type, :ownerId, :uploaderId, :openedAt",
            "ground, platform, type",
            ":ground, :platform, :type");

    private Listings() {}

    /** A mod that has a published pack for a platform, and the formats of those: bit n stands for format n. */
    public record Listing(String modId, String platform, ModType type, int formats, Instant createdAt) {}

    /** A pack that waits for a moderator on one ground. */
    public record Waiting(
            String modId,
            String packHash,
            String ground,
            Platform platform,
            ModType type,
            String ownerId,
            String uploaderId,
            Instant openedAt) {
        Waiting onAnyGround() {
            return new Waiting(modId, packHash, ANY, platform, type, ownerId, uploaderId, openedAt);
        }
    }

    /** Called last in each transaction that changes a mod's packs or referrals, with the mod locked. */
    public static void refresh(Handle handle, String modId) {
        Identities.adopt(handle, modId);
        Mod mod = Mods.find(handle, modId).orElseThrow();
        PackList packs = PackList.of(handle, modId);
        retire(handle, mod, packs);
        ModType type = mod.type();
        if (type != null) {
            CATALOGUE.replace(handle, modId, listings(handle, modId, type, packs.published()));
            QUEUE.replace(handle, modId, cases(handle, mod, type, packs));
        }
    }

    /** A published pack is replaced only by a published one. A bake is retired with the last of its packs. */
    private static void retire(Handle handle, Mod mod, PackList packs) {
        List<StoredPack> newer = new ArrayList<>();
        for (StoredPack pack : packs.packs()) {
            boolean retired = mod.withdrawn()
                    || new PackList(newer)
                            .siblingsOf(pack)
                            .where(other -> other.format() == pack.format() && (other.published() || !pack.published()))
                            .newest()
                            .isPresent();
            if (retired != (pack.retiredAt() != null)) {
                handle.execute(
                        "UPDATE packs SET retired_at = " + (retired ? "CURRENT_TIMESTAMP" : "NULL") + " WHERE hash = ?",
                        pack.hash());
            }
            newer.add(pack);
        }
        Set<Long> inUse = handle.select("SELECT bake_id FROM packs WHERE mod_id = ? AND retired_at IS NULL", mod.id())
                .mapTo(Long.class)
                .set();
        handle
                .select(
                        "SELECT id FROM bakes WHERE mod_id = ? AND ended_at IS NOT NULL AND retired_at IS NULL AND summary IS NOT NULL",
                        mod.id())
                .mapTo(Long.class)
                .list()
                .stream()
                .filter(bake -> !inUse.contains(bake))
                .forEach(bake -> handle.execute("UPDATE bakes SET retired_at = CURRENT_TIMESTAMP WHERE id = ?", bake));
    }

    private static Set<Listing> listings(Handle handle, String modId, ModType type, PackList published) {
        Instant createdAt = handle.select("SELECT created_at FROM mods WHERE id = ?", modId)
                .mapTo(Instant.class)
                .one();
        Map<String, Integer> formats = new HashMap<>();
        for (StoredPack pack : published.packs()) {
            formats.merge(pack.platform().name(), 1 << pack.format(), (some, other) -> some | other);
            formats.merge(ANY, 1 << pack.format(), (some, other) -> some | other);
        }
        return formats.entrySet().stream()
                .map(each -> new Listing(modId, each.getKey(), type, each.getValue(), createdAt))
                .collect(Collectors.toSet());
    }

    private static Set<Waiting> cases(Handle handle, Mod mod, ModType type, PackList packs) {
        Set<Waiting> cases = new HashSet<>();
        PackOutcomes outcomes = new PackOutcomes(handle, mod.id(), packs);
        for (StoredPack pack : packs.packs()) {
            boolean held = outcomes.waits(pack);
            if (!held && !pack.published()) {
                continue;
            }
            String grounds = "SELECT ground, opened_at FROM " + (held ? "holds" : "referrals")
                    + " WHERE pack_hash = ? ORDER BY opened_at";
            List<Waiting> found = handle
                    .select(grounds, pack.hash())
                    .map((row, context) -> Map.entry(
                            row.getString("ground"),
                            row.getTimestamp("opened_at").toInstant()))
                    .list()
                    .stream()
                    .map(each -> new Waiting(
                            mod.id(),
                            pack.hash(),
                            each.getKey(),
                            pack.platform(),
                            type,
                            mod.ownerId(),
                            uploaderOf(handle, pack),
                            each.getValue()))
                    .toList();
            cases.addAll(found);
            found.stream().findFirst().ifPresent(oldest -> cases.add(oldest.onAnyGround()));
        }
        return cases;
    }

    private static String uploaderOf(Handle handle, StoredPack pack) {
        return handle.select(
                        "SELECT uploader_id FROM versions WHERE mod_id = ? AND version = ?",
                        pack.modId(),
                        pack.version())
                .mapTo(String.class)
                .one();
    }

    /** A table of rows by mod, and beside it one named {@code _counts} that counts them by some of their columns. */
    private record Table<T>(
            String name, Class<T> type, String columns, String values, String countedBy, String countedValues) {
        void replace(Handle handle, String modId, Set<T> wanted) {
            Set<T> present = handle.select("SELECT * FROM " + name + " WHERE mod_id = ?", modId)
                    .mapTo(type)
                    .set();
            if (present.equals(wanted)) {
                return;
            }
            // Two mods would otherwise take the counts' rows in different orders.
            Database.lock(handle, "counts");
            handle.execute("DELETE FROM " + name + " WHERE mod_id = ?", modId);
            present.forEach(row -> count(handle, row, -1));
            for (T row : wanted) {
                handle.createUpdate("INSERT INTO " + name + " (" + columns + ") VALUES (" + values + ")")
                        .bindMethods(row)
                        .execute();
                count(handle, row, 1);
            }
        }

        private void count(Handle handle, T row, int change) {
            String update = "UPDATE " + name + "_counts SET amount = amount + :change WHERE (" + countedBy + ") = ("
                    + countedValues + ")";
            if (handle.createUpdate(update)
                            .bindMethods(row)
                            .bind("change", change)
                            .execute()
                    == 0) {
                handle.createUpdate("INSERT INTO " + name + "_counts (" + countedBy + ", amount) VALUES ("
                                + countedValues + ", 1)")
                        .bindMethods(row)
                        .execute();
            }
        }
    }
}
