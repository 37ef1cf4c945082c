package dev.cloudbaker.loader.jukebox;

import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.manifest.SongInfo;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A song's pack, and the chart of it that was chosen. */
record Song(Pack pack, SongInfo info, ChartSummary summary) {
    private static final String STANDARD = "Standard";

    /** The one song among some packs, if there is one. */
    static @Nullable Song among(List<Pack> packs, @Nullable String difficulty) throws IOException {
        Song song = null;
        for (Pack pack : packs) {
            SongInfo info = pack.manifest().song();
            if (info != null && song != null) {
                throw new IOException(song.pack().file() + " and " + pack.file() + " are both songs. Choose one");
            }
            song = info == null ? song : new Song(pack, info, choose(pack, info, difficulty));
        }
        if (song == null && difficulty != null) {
            throw new IOException(
                    "None of the packs is a song, so there is no difficulty " + difficulty + ". Add a song");
        }
        return song;
    }

    private static ChartSummary choose(Pack pack, SongInfo info, @Nullable String difficulty) throws IOException {
        return info.charts().stream()
                .filter(chart -> difficulty == null
                        || difficulty.equalsIgnoreCase(chart.difficulty())
                        || difficulty.equalsIgnoreCase(fullName(chart)))
                .max(Comparator.comparing(
                                (ChartSummary chart) -> chart.characteristic().equals(STANDARD))
                        .thenComparingInt(ChartSummary::notes))
                .orElseThrow(() -> new IOException(pack.file() + " has no difficulty " + difficulty + ". Choose one of "
                        + info.charts().stream().map(Song::fullName).collect(Collectors.joining(", "))));
    }

    private static String fullName(ChartSummary chart) {
        return chart.characteristic() + "/" + chart.difficulty();
    }
}
