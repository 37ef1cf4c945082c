package dev.cloudbaker.loader.jukebox;

import dev.cloudbaker.loader.stage.SceneFit;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.profile.Platform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A selection once it has been read and judged, before anything of it is on the GPU.
 *
 * @param platform whose budget it is judged by: mobile, if any pack is
 * @param chart null without a song
 * @param seconds the song's length, or 0
 */
public record Programme(
        List<Manifest> manifests,
        Platform platform,
        @Nullable ChartSummary chart,
        double seconds,
        SceneFit fit) {}
