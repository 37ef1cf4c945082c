package dev.cloudbaker.benchmarks;

import java.util.Locale;

/**
 * One line of the table. Its ratio is ours over the baseline.
 *
 * @param baseline {@link #NO_BASELINE} if there is none
 */
record Figure(String what, double ours, double baseline, String unit, Goal target) {
    static final double NO_BASELINE = Double.NaN;
    static final String HEADER = "| What | Ours | Baseline | Ratio | Target | |\n|---|--:|--:|--:|---|---|";

    /** As a row of a Markdown table. */
    String line() {
        boolean compared = !Double.isNaN(baseline);
        String verdict = target.isMet().test(ours, baseline) ? "met" : "missed";
        return String.format(
                "| %s | %s | %s | %s | %s | %s |",
                what,
                amount(ours),
                compared ? amount(baseline) : "",
                compared && baseline != 0 && !unit.equals("dB")
                        ? String.format(Locale.ROOT, "%.2f", ours / baseline)
                        : "",
                target.words(),
                target.words().isEmpty() ? "" : verdict);
    }

    private String amount(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f %s" : "%.2f %s", value, unit)
                .strip();
    }
}
