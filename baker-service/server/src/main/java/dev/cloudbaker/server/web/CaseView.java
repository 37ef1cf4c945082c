package dev.cloudbaker.server.web;

import dev.cloudbaker.pack.api.PackInfo;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.json.Named;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.review.Case;
import dev.cloudbaker.server.review.Decision;
import dev.cloudbaker.server.review.Ground;
import dev.cloudbaker.server.strike.Flags;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a moderator needs to decide on one pack.
 *
 * @param siblings this version's pack on each platform
 * @param earlier the mod's other versions on this platform, newest first
 * @param ownWork whether the viewer is barred from deciding
 * @param next the case that follows this one in the queue
 */
public record CaseView(
        Case subject,
        ReportView report,
        StrikeView strikes,
        Flags.FlagPage flags,
        Map<Platform, PackInfo> siblings,
        List<ReportView> earlier,
        List<Decision> decisions,
        boolean ownWork,
        @Nullable Case next) {

    public boolean held() {
        return subject.status() == PackStatus.HELD && waiting();
    }

    public boolean published() {
        return subject.status() == PackStatus.PUBLISHED;
    }

    public boolean waiting() {
        return !subject.grounds().isEmpty();
    }

    /** Whether it waits on the ground of this name. */
    public boolean on(String ground) {
        return subject.grounds().contains(Named.parse(Ground.class, ground).orElseThrow());
    }
}
