package dev.cloudbaker.pack.chart;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A chart's counts, as the manifest and the report give them. Counts include decorative objects.
 *
 * @param entry the pack entry that holds the chart
 * @param peakNotes the most colour notes on screen at once
 * @param peakObstacles the most bombs and walls on screen at once
 * @param peakObjects the most notes, links, bombs and walls on screen at once
 * @param requirements the game extensions that this difficulty was mapped for
 * @param links the targets of all its chains, without their heads
 * @param peakTargets the most notes and links on screen at once
 * @param lightEvents the map's basic events on the standard channels
 * @param flashesPerSecond the most flashes of its light show in any one second
 */
public record ChartSummary(
        String entry,
        String characteristic,
        String difficulty,
        int notes,
        int bombs,
        int walls,
        int decorativeNotes,
        @Nullable Double firstNoteSeconds,
        @Nullable Double lastNoteSeconds,
        int peakNotes,
        int peakObstacles,
        int peakObjects,
        List<String> requirements,
        int arcs,
        int chains,
        int links,
        int peakTargets,
        int lightEvents,
        int flashesPerSecond) {

    /** A summary of format 1 has no {@code peakTargets}. */
    public ChartSummary {
        Objects.requireNonNull(entry, "entry");
        Objects.requireNonNull(characteristic, "characteristic");
        Objects.requireNonNull(difficulty, "difficulty");
        requirements = List.copyOf(requirements);
        peakTargets = Math.max(peakTargets, peakNotes);
    }
}
