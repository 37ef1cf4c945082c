package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.PackInfo;
import dev.cloudbaker.pack.api.PackOutcome;
import dev.cloudbaker.pack.api.PackStatus;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Tells apart what one mod's held and rejected packs are, and who made them so. */
public final class PackOutcomes {
    private final Handle handle;
    private final PackList packs;
    private final Set<Integer> drafts;

    /** {@code packs} are all of the mod's. */
    public PackOutcomes(Handle handle, String modId, PackList packs) {
        this.handle = handle;
        this.packs = packs;
        drafts = handle.select("SELECT version FROM versions WHERE mod_id = ? AND draft", modId)
                .mapTo(Integer.class)
                .set();
    }

    /** An entry of the audit log that ended a pack. */
    public record Removal(PackOutcome outcome, @Nullable String name) {}

    /** What has become of one pack. */
    public static PackInfo of(Handle handle, StoredPack pack) {
        return pack.published()
                ? pack.info()
                : new PackOutcomes(handle, pack.modId(), PackList.of(handle, pack.modId())).info(pack);
    }

    /** As its owner and moderators see it. */
    public PackInfo info(StoredPack pack) {
        Removal fate =
                switch (pack.status()) {
                    case PUBLISHED -> new Removal(PackOutcome.PUBLISHED, null);
                    case HELD -> new Removal(ofHeld(pack), null);
                    case REJECTED -> removal(pack);
                };
        return new PackInfo(
                pack.version(),
                pack.status(),
                pack.hash(),
                pack.bytes(),
                pack.format(),
                pack.reason(),
                fate.outcome(),
                fate.name());
    }

    /** Whether it is held, and a moderator is to decide. */
    boolean waits(StoredPack pack) {
        return pack.status() == PackStatus.HELD && ofHeld(pack) == PackOutcome.HELD;
    }

    /** A re-bake of a published version goes on waiting beside newer versions, since players may still get that one. */
    private PackOutcome ofHeld(StoredPack pack) {
        if (pack.superseded()) {
            return PackOutcome.REPLACED;
        }
        if (drafts.contains(pack.version())) {
            return PackOutcome.DRAFT;
        }
        boolean overtaken = packs.packs().stream()
                .anyMatch(other -> other.version() > pack.version() && !drafts.contains(other.version()));
        return overtaken && packs.siblingsOf(pack).published().packs().isEmpty()
                ? PackOutcome.REPLACED
                : PackOutcome.HELD;
    }

    /** A decision's reason passes to each pack that it ends and to their re-bakes, so the reason finds the decision. */
    private Removal removal(StoredPack pack) {
        String decisions = "SELECT d.outcome, a.name FROM decisions d JOIN accounts a ON a.id = d.moderator_id";
        return handle.createQuery(decisions + """
                         JOIN packs p ON p.hash = d.pack_hash
                        WHERE d.mod_id = :modId AND p.version = :version AND p.platform = :platform AND d.reason = :reason
                            AND d.outcome IN ('REJECTED', 'TAKEN_DOWN') ORDER BY d.number DESC LIMIT 1""")
                .bindMethods(pack)
                .mapTo(Removal.class)
                .findOne()
                .orElseGet(() -> !String.valueOf(pack.reason()).startsWith(Removals.WITHDRAWN)
                        ? new Removal(PackOutcome.REJECTED, null)
                        : handle.select(decisions + " WHERE d.mod_id = ? AND d.outcome = 'WITHDRAWN'", pack.modId())
                                .mapTo(Removal.class)
                                .findFirst()
                                .orElse(new Removal(PackOutcome.WITHDRAWN, null)));
    }
}
