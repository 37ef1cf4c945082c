package dev.cloudbaker.pipeline.page;

import dev.cloudbaker.pack.chart.ChartSummary;
import java.util.List;

/** One difficulty of a song. Its {@code share} is its notes as a percentage of the fullest chart's. */
record ChartRow(
        String characteristic,
        String difficulty,
        String notes,
        String decorative,
        long share,
        String bombs,
        String walls,
        String span,
        String peak,
        List<String> requirements) {

    static List<ChartRow> of(List<ChartSummary> charts) {
        int most = charts.stream().mapToInt(ChartSummary::notes).max().orElse(0);
        return charts.stream()
                .map(chart -> new ChartRow(
                        Wording.words(chart.characteristic()),
                        Wording.words(chart.difficulty()),
                        Wording.count(chart.notes()),
                        chart.decorativeNotes() == 0 ? "" : Wording.count(chart.decorativeNotes()),
                        Wording.share(chart.notes(), most),
                        Wording.count(chart.bombs()),
                        Wording.count(chart.walls()),
                        span(chart),
                        Wording.count(chart.peakObjects()),
                        chart.requirements()))
                .toList();
    }

    private static String span(ChartSummary chart) {
        Double first = chart.firstNoteSeconds();
        Double last = chart.lastNoteSeconds();
        return first == null || last == null ? "–" : Wording.clock(first) + " to " + Wording.clock(last);
    }
}
