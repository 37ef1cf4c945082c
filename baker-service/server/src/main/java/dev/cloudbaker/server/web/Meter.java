package dev.cloudbaker.server.web;

import dev.cloudbaker.contract.report.BudgetUse;

/** A figure against its limit, as a bar whose end is the greater of the two. */
public record Meter(String label, long actual, long limit, boolean countsBytes, boolean kept) {
    private static final double TIGHT = 0.85;

    static Meter of(BudgetUse use) {
        return new Meter(
                Wording.label(use.rule()), use.actual(), use.limit(), use.rule().countsBytes(), use.kept());
    }

    /** A figure in this meter's unit. */
    public String show(long figure) {
        return countsBytes ? Wording.asBytes(figure) : Wording.figure(figure);
    }

    /** The bar's length up to the limit, in percent. */
    public double within() {
        return Wording.percentOf(Math.min(actual, limit), Math.max(actual, limit));
    }

    public String tone() {
        return !kept ? "bad" : actual > TIGHT * limit ? "warn" : "good";
    }

    /** How far over it is: "3% over", or "2.4× the limit". */
    public String excess() {
        double ratio = (double) actual / Math.max(1, limit);
        if (actual <= limit) {
            return "At the limit";
        }
        return ratio < 2 ? Wording.rounded(100 * (ratio - 1)) + "% over" : Wording.rounded(ratio) + "× the limit";
    }
}
