package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.PackOutcome;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.profile.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Decides whether a pack is published, held or rejected, where no moderator has. */
final class PackJudge {
    private final List<HoldPolicy> policies;

    PackJudge(List<HoldPolicy> policies) {
        this.policies = policies;
    }

    /** Of a pack that has just been signed. {@code earlier} are those of its version and platform. */
    Ruling afterBake(Handle handle, Mod mod, StoredPack held, SignedPack pack, PackList earlier) {
        Ruling ruling =
                carriedOver(mod, pack, earlier).orElseGet(() -> judge(handle, mod, held, overBudget(pack, earlier)));
        return ruling.status() == PackStatus.PUBLISHED && leftTheQueueUnseen(handle, held, earlier)
                ? new Ruling(PackStatus.HELD, null)
                : ruling;
    }

    /** Of a pack that is held already, and as far over budget as it was. */
    Ruling again(Handle handle, Mod mod, StoredPack held) {
        return judge(
                handle,
                mod,
                held,
                Hold.on(handle, held.hash()).stream()
                        .filter(hold -> hold.ground() == Ground.VIOLATION)
                        .toList());
    }

    /** A newer version replaced it while it was held, so nobody could reject it, and a re-bake must not let it out. */
    private static boolean leftTheQueueUnseen(Handle handle, StoredPack pack, PackList earlier) {
        return earlier.packs().stream().anyMatch(old -> old.status() == PackStatus.HELD)
                && PackOutcomes.of(handle, pack).outcome() == PackOutcome.REPLACED;
    }

    /** What has been decided about this content already, if anything has. */
    private static Optional<Ruling> carriedOver(Mod mod, SignedPack pack, PackList earlier) {
        if (mod.withdrawn()) {
            return Optional.of(new Ruling(PackStatus.REJECTED, Removals.WITHDRAWN + "its owner"));
        }
        // A decision about the same content under another key carries over, so rotating a key asks nothing anew.
        Optional<StoredPack> rejected = earlier.standing()
                .filter(old -> old.status() == PackStatus.REJECTED)
                .or(() -> earlier.where(old -> old.status() == PackStatus.REJECTED
                                && old.manifestHash().equals(pack.manifestHash()))
                        .newest());
        return rejected.or(() -> earlier.published()
                        .where(old -> old.manifestHash().equals(pack.manifestHash()))
                        .newest())
                .map(old -> new Ruling(old.status(), old.reason()));
    }

    private static List<Hold> overBudget(SignedPack pack, PackList earlier) {
        Set<Rule> broken = new TreeSet<>(pack.brokenRules());
        SignedPack.Waiver waiver = pack.waiver();
        if (waiver != null && earlier.published().hashes().contains(waiver.packHash())) {
            broken.removeAll(waiver.rules());
        }
        String rules = broken.stream().map(Rule::id).collect(Collectors.joining(", "));
        return broken.isEmpty() ? List.of() : List.of(new Hold(Ground.VIOLATION, "Over budget: " + rules));
    }

    /** Finds and keeps all that holds a pack. Of a version and platform that is published, only the budgets are asked. */
    private Ruling judge(Handle handle, Mod mod, StoredPack pack, List<Hold> overBudget) {
        List<Hold> holds = new ArrayList<>(overBudget);
        if (isUnpublished(handle, pack)) {
            Optional<String> otherType = typeConflict(handle, mod, pack);
            if (otherType.isPresent()) {
                return new Ruling(PackStatus.REJECTED, otherType.get());
            }
            policies.forEach(policy -> policy.holdOn(handle, mod, pack).ifPresent(holds::add));
        }
        holds.sort(Comparator.comparing(Hold::ground));
        Hold.replace(handle, pack.hash(), holds);
        if (!holds.isEmpty()) {
            return new Ruling(PackStatus.HELD, holds.stream().map(Hold::reason).collect(Collectors.joining(". ")));
        }
        boolean draft = PackOutcomes.of(handle, pack).outcome() == PackOutcome.DRAFT;
        return new Ruling(draft ? PackStatus.HELD : PackStatus.PUBLISHED, null);
    }

    static boolean isUnpublished(Handle handle, StoredPack pack) {
        return PackList.of(handle, pack.modId())
                .siblingsOf(pack)
                .published()
                .packs()
                .isEmpty();
    }

    /** Two versions of different types can be on their way before either is published. */
    static Optional<String> typeConflict(Handle handle, Mod mod, StoredPack pack) {
        return mod.conflictWith(BakeSummary.of(handle, pack.bakeId()).identity().type());
    }
}
