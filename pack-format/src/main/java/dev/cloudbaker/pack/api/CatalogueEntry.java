package dev.cloudbaker.pack.api;

import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A mod, as its newest published version describes it.
 *
 * @param type null only while nothing of it has baked, when only its owner and moderators see it
 * @param author as the upload credits it
 * @param creator the name of the account that uploaded it
 * @param platforms the newest published pack of each platform that has one
 * @param charts a song's difficulties, each with the game extensions that it requires
 */
public record CatalogueEntry(
        String id,
        String name,
        @Nullable ModType type,
        @Nullable String author,
        String creator,
        Map<Platform, PackInfo> platforms,
        List<ChartSummary> charts) {}
