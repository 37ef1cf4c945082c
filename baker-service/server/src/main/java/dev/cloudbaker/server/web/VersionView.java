package dev.cloudbaker.server.web;

import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.server.mod.Mod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a mod, for its owner or a moderator.
 *
 * @param report of the chosen platform; null, like {@code strikes}, unless the version is baked
 * @param managed whether the viewer may upload to the mod and withdraw it
 */
public record VersionView(
        Mod mod,
        VersionStatus status,
        List<VersionStatus> versions,
        @Nullable ReportView report,
        @Nullable StrikeView strikes,
        boolean managed) {}
