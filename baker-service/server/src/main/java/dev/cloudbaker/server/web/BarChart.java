package dev.cloudbaker.server.web;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A chart for the page to draw as SVG. Places are percentages of the plot, so that it stretches and its text does not.
 *
 * @param top the value at the top of the plot
 * @param threshold how far down its line is, or null for none
 */
public record BarChart(
        String title, List<Bar> bars, String top, @Nullable Double threshold, String first, String last) {
    private static final double HEADROOM = 1.1;
    private static final double GAP = 0.2;

    /** A value, the label of its place, and what it says when pointed at. */
    record Point(double value, String label, String tip) {}

    /** A bar that stands on the bottom of the plot. */
    public record Bar(double x, double y, double width, double height, boolean over, String tip) {}

    static BarChart of(String title, List<Point> points, @Nullable Double threshold) {
        double highest =
                Math.max(points.stream().mapToDouble(Point::value).max().orElse(0), threshold == null ? 1 : threshold);
        double step = Math.pow(10, Math.floor(Math.log10(Math.max(1, highest))));
        double top = Math.max(1, Math.ceil(highest * HEADROOM / step) * step);
        double slot = 100.0 / points.size();
        List<Bar> bars = IntStream.range(0, points.size())
                .filter(index -> !points.get(index).tip().isEmpty())
                .mapToObj(index -> {
                    Point point = points.get(index);
                    // A day of clean plays still shows, unlike a day without any.
                    double height = Math.max(1.5, Wording.percentOf(point.value(), top));
                    return new Bar(
                            (index + GAP / 2) * slot,
                            100 - height,
                            (1 - GAP) * slot,
                            height,
                            threshold != null && point.value() > threshold,
                            point.label() + ": " + point.tip());
                })
                .toList();
        return new BarChart(
                title,
                bars,
                Wording.rounded(top),
                threshold == null ? null : 100 - Wording.percentOf(threshold, top),
                points.get(0).label(),
                points.get(points.size() - 1).label());
    }
}
