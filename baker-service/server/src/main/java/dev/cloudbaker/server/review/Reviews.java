package dev.cloudbaker.server.review;

import dev.cloudbaker.pack.api.PackOutcome;
import dev.cloudbaker.pack.json.Named;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.http.Problem;
import dev.cloudbaker.server.http.UserText;
import dev.cloudbaker.server.mod.Ground;
import dev.cloudbaker.server.mod.Mod;
import dev.cloudbaker.server.mod.Mods;
import dev.cloudbaker.server.mod.PackList;
import dev.cloudbaker.server.mod.PackOutcomes;
import dev.cloudbaker.server.mod.Publishing;
import dev.cloudbaker.server.mod.Removals;
import dev.cloudbaker.server.mod.Revisions;
import dev.cloudbaker.server.mod.StoredPack;
import dev.cloudbaker.server.queue.Upgrades;
import dev.cloudbaker.server.review.Decision.Outcome;
import dev.cloudbaker.server.storage.Database;
import dev.cloudbaker.server.strike.Referrals;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Carries out moderators' decisions, one at a time for each mod, so that none overwrites another. */
@Singleton
public final class Reviews {
    public static final int LONGEST_REASON = 1000;

    private final Database database;
    private final Publishing publishing;
    private final Upgrades upgrades;
    private final Referrals referrals;

    Reviews(Database database, Publishing publishing, Upgrades upgrades, Referrals referrals) {
        this.database = database;
        this.publishing = publishing;
        this.upgrades = upgrades;
        this.referrals = referrals;
    }

    /** Whether an account owns the mod or uploaded this version, and so may not review it. */
    public static boolean isOwnWork(Handle handle, Mod mod, int version, Account account) {
        return mod.ownerId().equals(account.id())
                || handle.select(
                                "SELECT 1 FROM versions WHERE mod_id = ? AND version = ? AND uploader_id = ?",
                                mod.id(),
                                version,
                                account.id())
                        .mapTo(Integer.class)
                        .findOne()
                        .isPresent();
    }

    /** A review with a revision that is sent again gets the decision that it made. */
    public Decision decide(Account moderator, String modId, int version, Review review) {
        Platform platform = review.platform();
        Review.Choice choice = review.decision();
        if (platform == null || choice == null) {
            throw Problem.badRequest("'platform' (" + Named.choices(Platform.class) + ") and 'decision' ("
                    + Named.choices(Review.Choice.class) + ") are required");
        }
        String reason = reason(review);
        return database.bulkTransaction(handle -> {
            if (isOwnWork(handle, Mods.lock(handle, modId), version, moderator)) {
                throw Problem.forbidden("Nobody reviews their own work. Ask another moderator");
            }
            StoredPack pack = subject(
                            handle,
                            PackList.of(handle, modId).ofVersion(version).where(each -> each.platform() == platform),
                            review)
                    .orElseThrow(() -> Problem.notFound(
                            "Version " + version + " of " + modId + " has no such " + platform.id() + " pack"));
            Revisions.Current current = Revisions.of(handle, pack);
            Long seen = review.revision();
            if (seen != null && !current.admits(seen)) {
                return AuditLog.last(handle, pack)
                        .filter(last -> repeats(last, moderator, choice, reason)
                                && pack.hash().equals(last.pack()))
                        .orElseThrow(() -> conflict(handle, pack));
            }
            Case subject = ReviewQueue.caseOf(handle, pack);
            if (choice != Review.Choice.TAKE_DOWN && seen == null && predatesApproval(handle, pack, subject)) {
                throw new Problem(
                        409,
                        "This pack has been approved, and now waits for the flags on the one that it replaced. Nothing was changed: look at the case again, and send its 'revision'");
            }
            long revision = Objects.requireNonNullElse(seen, current.revision());
            List<Ground> grounds = pack.published() ? Referrals.groundsAt(handle, pack, revision) : subject.grounds();
            Outcome outcome = outcome(
                            pack,
                            !grounds.isEmpty(),
                            choice,
                            AuditLog.last(handle, pack).isPresent())
                    .orElseThrow(() -> conflict(handle, pack));
            Revisions.decide(handle, pack);
            // Its totals are locked before the lists' counts are, as everywhere.
            Referrals.forgetCount(handle, pack.hash());
            if (!apply(handle, pack, outcome, reason, revision)) {
                throw conflict(handle, pack);
            }
            String waived =
                    switch (outcome) {
                        case APPROVED -> subject.reason();
                        case KEPT ->
                            "Referred for " + grounds.stream().map(Ground::id).collect(Collectors.joining(" and "));
                        case REJECTED, TAKEN_DOWN, WITHDRAWN -> null;
                    };
            AuditLog.add(handle, subject, moderator, outcome, reason.isEmpty() ? null : reason, waived);
            upgrades.consider(handle, modId);
            return AuditLog.last(handle, pack).orElseThrow();
        });
    }

    /** Which of the packs of a version and platform a review is about. */
    private static Optional<StoredPack> subject(Handle handle, PackList all, Review review) {
        PackList packs = all.where(pack -> review.pack() == null || pack.hash().equals(review.pack()));
        if (ReviewQueue.waiting(handle, packs).packs().size() > 1) {
            throw new Problem(
                    409,
                    "Several packs of this version and platform are waiting. Nothing was changed: send the case's 'pack'");
        }
        return review.decision() == Review.Choice.TAKE_DOWN ? packs.standing() : ReviewQueue.subject(handle, packs);
    }

    private static boolean repeats(Decision last, Account moderator, Review.Choice choice, String reason) {
        boolean letThrough = last.outcome() == Outcome.APPROVED || last.outcome() == Outcome.KEPT;
        return last.moderatorId().equals(moderator.id())
                && letThrough == (choice == Review.Choice.APPROVE)
                && reason.equals(Objects.requireNonNullElse(last.reason(), ""));
    }

    /** Whether a pack never left the queue on its approval, so that a decision may still be meant for the hold. */
    private static boolean predatesApproval(Handle handle, StoredPack pack, Case seen) {
        Instant since = seen.since();
        return since != null
                && AuditLog.last(handle, pack)
                        .filter(last -> last.outcome() == Outcome.APPROVED
                                && pack.hash().equals(last.pack())
                                && since.isBefore(last.decidedAt()))
                        .isPresent();
    }

    /** A late rejection must not undo an approval, so only a take-down reaches a pack that a moderator let through. */
    private static Optional<Outcome> outcome(
            StoredPack pack, boolean waiting, Review.Choice choice, boolean decidedBefore) {
        boolean published = pack.published();
        return switch (choice) {
            case APPROVE ->
                Optional.of(published ? Outcome.KEPT : Outcome.APPROVED).filter(outcome -> waiting);
            case REJECT ->
                Optional.of(published ? Outcome.TAKEN_DOWN : Outcome.REJECTED)
                        .filter(outcome -> waiting || !decidedBefore);
            case TAKE_DOWN -> Optional.of(Outcome.TAKEN_DOWN);
        };
    }

    /** An approval answers the hold, and not the flags that the pack takes over with it. */
    private boolean apply(Handle handle, StoredPack pack, Outcome outcome, String reason, long revision) {
        switch (outcome) {
            case KEPT -> referrals.settleUpTo(handle, pack, revision);
            case REJECTED, TAKEN_DOWN -> Referrals.settle(handle, pack);
            default -> {}
        }
        return switch (outcome) {
            case APPROVED -> publishing.approve(handle, pack);
            case REJECTED -> publishing.reject(handle, pack, reason);
            case TAKEN_DOWN -> Removals.takeDown(handle, pack, reason);
            case KEPT -> true;
            case WITHDRAWN -> throw new IllegalArgumentException("A withdrawal is not a review");
        };
    }

    private static String reason(Review review) {
        String reason = Objects.requireNonNullElse(UserText.paragraphs("reason", review.reason(), LONGEST_REASON), "");
        if (reason.isEmpty() && review.decision() != Review.Choice.APPROVE) {
            throw Problem.badRequest("'reason' is required: the creator reads it to learn what to change");
        }
        return reason;
    }

    private static Problem conflict(Handle handle, StoredPack pack) {
        PackOutcome outcome = PackOutcomes.of(handle, pack).outcome();
        String state =
                switch (outcome) {
                    case REPLACED ->
                        pack.superseded()
                                ? "A re-bake has replaced this pack"
                                : "A newer version has replaced this pack";
                    case DRAFT -> "This pack is a draft, which its creator has not published";
                    default ->
                        "The " + pack.platform().id() + " pack is "
                                + outcome.id().replace('-', ' ') + " already";
                };
        String last = AuditLog.last(handle, pack)
                .map(decision ->
                        ", and was last " + decision.outcome().id().replace('-', ' ') + " by " + decision.moderator())
                .orElse("");
        return new Problem(
                409,
                state + last + ". Nothing was changed: look at the case again"
                        + (pack.published() ? ", and use take-down to remove it" : ""));
    }
}
