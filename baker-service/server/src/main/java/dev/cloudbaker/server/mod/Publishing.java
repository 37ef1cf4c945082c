package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.PackOutcome;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.server.http.Problem;
import dev.cloudbaker.server.storage.Blob;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Adds packs, and lets held ones out or rejects them. Each method runs within the caller's transaction and locks the mod. */
@Singleton
public final class Publishing {

    private final PackJudge judge;

    public Publishing(@All List<HoldPolicy> policies) {
        judge = new PackJudge(policies);
    }

    /** Adds the packs of a first bake or a re-bake. Packs that are published stay so. */
    public void add(Handle handle, long bakeId, List<SignedPack> packs) {
        packs.forEach(pack -> add(handle, bakeId, pack));
        Listings.refresh(handle, packs.get(0).manifest().mod().id());
    }

    /** Puts a pack in the place of one that differs only in its signatures, unless that is no longer served. */
    public void renew(Handle handle, String oldHash, Blob renewed, SignedPack.KeyIds keys) {
        Mods.lock(handle, PackList.byHash(handle, oldHash).modId());
        StoredPack old = PackList.byHash(handle, oldHash);
        if (!old.served() || oldHash.equals(renewed.hash())) {
            return;
        }
        // A key that signs again gives the bytes that it gave before.
        handle.execute("""
                INSERT INTO packs (hash, bytes, mod_id, version, platform, format, bake_id, manifest_hash, key_id, over_budget, status)
                SELECT CAST(? AS VARCHAR), bytes, mod_id, version, platform, format, bake_id, manifest_hash, key_id, over_budget, status
                FROM packs WHERE hash = ? ON CONFLICT DO NOTHING""", renewed.hash(), oldHash);
        handle.execute(
                """
                UPDATE packs SET bytes = ?, bake_id = ?, key_id = ?, rsa_key_id = ?, renewal = ?, superseded = ?, purged = FALSE,
                    status = 'PUBLISHED', reason = NULL
                WHERE hash = ?""",
                renewed.bytes(),
                old.bakeId(),
                keys.ed25519(),
                keys.rsa(),
                old.renewal() + 1,
                old.superseded(),
                renewed.hash());
        handle.execute("UPDATE packs SET superseded = TRUE WHERE hash = ?", oldHash);
        CaseTransfer.passCasesTo(handle, old.modId(), renewed.hash());
        Listings.refresh(handle, old.modId());
    }

    private void add(Handle handle, long bakeId, SignedPack pack) {
        Manifest manifest = pack.manifest();
        Mod mod = Mods.lock(handle, manifest.mod().id());
        int version = manifest.mod().version();
        PackList earlier =
                PackList.of(handle, mod.id()).ofVersion(version).where(old -> old.platform() == manifest.platform());
        handle.execute(
                "UPDATE packs SET superseded = TRUE WHERE mod_id = ? AND version = ? AND platform = ?",
                mod.id(),
                version,
                manifest.platform());
        String hash = pack.blob().hash();
        // The same bytes again are the same pack, and what was decided about it stands.
        boolean known = handle.execute(
                        "UPDATE packs SET superseded = FALSE, purged = FALSE, bake_id = ? WHERE hash = ?", bakeId, hash)
                > 0;
        if (!known) {
            insert(handle, bakeId, pack);
        }
        // A raised budget changes no byte of a pack, so one that is still held is judged again.
        if (handle.execute(
                        "UPDATE packs SET over_budget = ? WHERE hash = ? AND status = 'HELD'",
                        !pack.brokenRules().isEmpty(),
                        hash)
                > 0) {
            StoredPack held = PackList.byHash(handle, hash);
            if (judge.afterBake(handle, mod, held, pack, earlier).record(handle, held) && known) {
                Revisions.decide(handle, held);
            }
        }
        LicenceHold.referIfNewlyKnown(handle, PackList.byHash(handle, hash), earlier);
        CaseTransfer.passCasesTo(handle, mod.id(), hash);
    }

    /** Judges a version's held packs again, after its draft has ended or the rights to it have been declared. */
    void reconsider(Handle handle, String modId, int version) {
        Mod mod = Mods.lock(handle, modId);
        PackList held = PackList.of(handle, modId)
                .ofVersion(version)
                .where(pack -> pack.status() == PackStatus.HELD && !pack.superseded());
        for (StoredPack pack :
                held.packs().stream().sorted(Revisions.LOCK_ORDER).toList()) {
            if (judge.again(handle, mod, pack).record(handle, pack)) {
                Revisions.decide(handle, pack);
            }
        }
        Listings.refresh(handle, modId);
    }

    /** Publishes a held pack. False if it is no longer held, or something has replaced it. */
    public boolean approve(Handle handle, StoredPack pack) {
        Optional<String> otherType = PackJudge.typeConflict(handle, Mods.lock(handle, pack.modId()), pack);
        if (otherType.isPresent() && PackJudge.isUnpublished(handle, pack)) {
            throw new Problem(409, "This version can only be rejected: " + otherType.get());
        }
        return settle(handle, pack, new Ruling(PackStatus.PUBLISHED, null));
    }

    /** Rejects a held pack. False if it is no longer held, or something has replaced it. */
    public boolean reject(Handle handle, StoredPack pack, String reason) {
        return settle(handle, pack, new Ruling(PackStatus.REJECTED, reason));
    }

    /** As held, until it is judged. */
    private static void insert(Handle handle, long bakeId, SignedPack pack) {
        Manifest manifest = pack.manifest();
        handle.execute(
                """
                INSERT INTO packs (hash, bytes, mod_id, version, platform, format, bake_id, manifest_hash, key_id,
                    rsa_key_id, over_budget, status)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'HELD')""",
                pack.blob().hash(),
                pack.blob().bytes(),
                manifest.mod().id(),
                manifest.mod().version(),
                manifest.platform(),
                manifest.formatVersion(),
                bakeId,
                pack.manifestHash(),
                pack.keys().ed25519(),
                pack.keys().rsa(),
                !pack.brokenRules().isEmpty());
    }

    private static boolean settle(Handle handle, StoredPack pack, Ruling ruling) {
        Mods.lock(handle, pack.modId());
        StoredPack now = PackList.byHash(handle, pack.hash());
        if (PackOutcomes.of(handle, now).outcome() != PackOutcome.HELD) {
            return false;
        }
        ruling.record(handle, now);
        if (ruling.status() == PackStatus.REJECTED) {
            Identities.forgetSentWith(handle, pack.modId(), pack.version());
        }
        CaseTransfer.passCasesTo(handle, pack.modId(), pack.hash());
        Listings.refresh(handle, pack.modId());
        return true;
    }
}
