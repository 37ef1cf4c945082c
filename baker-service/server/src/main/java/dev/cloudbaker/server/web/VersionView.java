package dev.cloudbaker.server.web;

import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.Licence;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.server.mod.Withdrawal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a mod, for its owner or a moderator.
 *
 * @param entry the mod as the catalogue has it
 * @param baked of the chosen platform; null unless the version is baked and its files are kept
 * @param licence as the version's newest bake read it, which may be a held one
 * @param managed whether the viewer may change the mod
 */
public record VersionView(
        CatalogueEntry entry,
        VersionStatus status,
        List<VersionStatus> versions,
        @Nullable Baked baked,
        @Nullable Licence licence,
        boolean typeFixed,
        boolean managed,
        @Nullable Withdrawal withdrawal) {
    /** One platform's pack. It has no {@code changes} if no earlier version has a report. */
    public record Baked(
            ReportView report, StrikeView strikes, @Nullable ChangesView changes) {}

    /** The licence for which this version is held or queued until the rights are declared, if there is one. */
    public @Nullable Licence undeclared() {
        boolean open = status.rights() == null
                && status.platforms().values().stream().anyMatch(pack -> pack.status() != PackStatus.REJECTED);
        return open && licence != null && licence.needsRights() ? licence : null;
    }

    public String path() {
        return "/console/mods/" + entry.id() + "/versions/" + status.version();
    }
}
