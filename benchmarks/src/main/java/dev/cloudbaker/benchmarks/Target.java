package dev.cloudbaker.benchmarks;

import java.math.BigDecimal;
import java.util.function.BiPredicate;

/** What a figure has to reach, in words and as a test of ours and the baseline. */
record Target(String words, BiPredicate<Double, Double> isMet) {
    /** For a figure that is only reported. */
    static final Target NONE = new Target("", (ours, baseline) -> true);

    static Target ratioAtMost(double ratio) {
        return new Target("ratio at most " + plain(ratio), (ours, baseline) -> ours <= ratio * baseline);
    }

    static Target ratioAtLeast(double ratio) {
        return new Target("ratio at least " + plain(ratio), (ours, baseline) -> ours >= ratio * baseline);
    }

    static Target atMost(double value) {
        return new Target("at most " + plain(value), (ours, baseline) -> ours <= value);
    }

    static Target atLeast(double value) {
        return new Target("at least " + plain(value), (ours, baseline) -> ours >= value);
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
