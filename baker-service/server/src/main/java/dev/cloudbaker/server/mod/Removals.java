package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.api.Revocations.Cause;
import dev.cloudbaker.server.account.Account;
import org.jdbi.v3.core.Handle;

/** Takes packs away from players. Each method runs within the caller's transaction and locks the mod. */
public final class Removals {
    /** How the reason of every withdrawn pack starts. */
    static final String WITHDRAWN = "Withdrawn by ";

    private Removals() {}

    /**
     * Rejects every pack of this one's version and platform, in every format, and revokes the published ones. False if
     * it is not published.
     */
    public static boolean takeDown(Handle handle, StoredPack pack, String reason) {
        Mods.lock(handle, pack.modId());
        PackList siblings = PackList.of(handle, pack.modId()).siblingsOf(pack);
        if (siblings.published()
                .where(other -> other.hash().equals(pack.hash()))
                .newest()
                .isEmpty()) {
            return false;
        }
        remove(handle, siblings, Cause.TAKEN_DOWN, reason);
        Listings.refresh(handle, pack.modId());
        return true;
    }

    /** Withdraws every version of a mod for good, with those that are still to be baked, and says who did in the audit log. */
    public static void withdraw(Handle handle, String modId, Account by) {
        Mod mod = Mods.lock(handle, modId);
        if (mod.withdrawn()) {
            return;
        }
        String reason = by.id().equals(mod.ownerId()) ? WITHDRAWN + "its owner" : WITHDRAWN + "an admin";
        handle.execute("UPDATE mods SET withdrawn = TRUE, withdrawn_at = CURRENT_TIMESTAMP WHERE id = ?", modId);
        handle.execute(
                "INSERT INTO decisions (mod_id, moderator_id, outcome) VALUES (?, ?, 'WITHDRAWN')", modId, by.id());
        handle.execute(
                "UPDATE bakes SET state = 'FAILED', reason = ?, ended_at = CURRENT_TIMESTAMP WHERE mod_id = ? AND state IN ('QUEUED', 'BAKING')",
                reason,
                modId);
        remove(handle, PackList.of(handle, modId), Cause.WITHDRAWN, reason);
        Listings.refresh(handle, modId);
    }

    private static void remove(Handle handle, PackList packs, Cause cause, String reason) {
        for (StoredPack pack :
                packs.where(pack -> pack.status() != PackStatus.REJECTED).packs()) {
            handle.execute(
                    "UPDATE packs SET status = 'REJECTED', reason = ?, revoked = ? WHERE hash = ?",
                    reason,
                    pack.published(),
                    pack.hash());
            if (pack.published()) {
                RevocationList.add(handle, pack.hash(), cause);
            }
        }
    }
}
