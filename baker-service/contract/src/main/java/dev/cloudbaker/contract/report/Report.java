package dev.cloudbaker.contract.report;

import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.profile.Platform;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What a bake made of an upload. Names and notes contain the creator's text.
 *
 * @param pictures files beside the report, which show the source and each level
 * @param notes what was changed, dropped, or left unmerged or unreduced, and why
 */
public record Report(
        String baker,
        ModIdentity mod,
        Details details,
        SourceCounts source,
        Map<Platform, PlatformReport> platforms,
        List<ChartSummary> charts,
        List<Picture> pictures,
        List<String> notes) {
    public Report {
        details = Objects.requireNonNullElse(details, Details.NONE);
        Objects.requireNonNull(baker, "baker");
        Objects.requireNonNull(mod, "mod");
        Objects.requireNonNull(source, "source");
        charts = List.copyOf(charts);
        pictures = List.copyOf(pictures);
        notes = List.copyOf(notes);
        platforms.values().forEach(Objects::requireNonNull);
    }

    /** This report with more notes, ahead of its own. */
    public Report afterNotes(List<String> first) {
        return new Report(
                baker,
                mod,
                details,
                source,
                platforms,
                charts,
                pictures,
                Stream.concat(first.stream(), notes.stream()).toList());
    }

    /** Whether no platform breaks a rule. */
    public boolean withinBudget() {
        return platforms.values().stream().allMatch(platform -> platform.verdict() == Verdict.WITHIN_BUDGET);
    }
}
