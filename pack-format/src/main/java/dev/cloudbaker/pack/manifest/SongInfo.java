package dev.cloudbaker.pack.manifest;

import dev.cloudbaker.pack.chart.ChartSummary;
import java.util.List;

/** A song's credits, length and charts. */
public record SongInfo(
        String title,
        String artist,
        String mapper,
        double beatsPerMinute,
        double seconds,
        double previewStartSeconds,
        List<ChartSummary> charts) {}
