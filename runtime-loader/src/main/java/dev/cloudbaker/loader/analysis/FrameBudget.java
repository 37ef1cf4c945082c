package dev.cloudbaker.loader.analysis;

import dev.cloudbaker.loader.monitor.RunSummary;
import dev.cloudbaker.pack.json.Named;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The most that a play may cost. A limit on something that was not measured is broken, never kept.
 *
 * @param limits by figure: {@code p50}, {@code p95}, {@code p99} and {@code worst} in milliseconds; {@code strikes},
 *     {@code missed-frames}, {@code first-uses} and {@code allocated-bytes} over the whole play; or {@code scope:NAME},
 *     a scope's worst self time in milliseconds
 */
public record FrameBudget(Map<String, Double> limits) {
    private static final String SCOPE = "scope:";
    private static final Pattern LIMIT = Pattern.compile("\\s*([^=]+?)\\s*=\\s*(\\d+(?:\\.\\d+)?)\\s*");

    private enum Figure implements Named {
        P50,
        P95,
        P99,
        WORST,
        STRIKES,
        MISSED_FRAMES,
        FIRST_USES,
        ALLOCATED_BYTES
    }

    public FrameBudget {
        limits = Map.copyOf(limits);
        limits.forEach((name, most) -> {
            if (!name.startsWith(SCOPE) && Named.parse(Figure.class, name).isEmpty()) {
                throw new IllegalArgumentException(
                        name + " is not a figure: use " + Named.choices(Figure.class) + " or scope:NAME");
            }
            if (!Double.isFinite(most) || most < 0) {
                throw new IllegalArgumentException("The limit on " + name + " must be a number, 0 or more");
            }
        });
    }

    /**
     * Reads limits such as {@code p99=11.1,first-uses=0}.
     *
     * @throws IllegalArgumentException with a message for the person who typed them
     */
    public static FrameBudget parse(String text) {
        Map<String, Double> limits = new TreeMap<>();
        for (String item : text.split(",", -1)) {
            Matcher limit = LIMIT.matcher(item);
            if (!limit.matches()) {
                throw new IllegalArgumentException("'" + item + "' is not a limit: write it like p99=11.1");
            }
            limits.merge(limit.group(1), Double.parseDouble(limit.group(2)), Math::min);
        }
        return new FrameBudget(limits);
    }

    /** A sentence for each limit that the play broke; none if it kept them all. */
    public List<String> breaches(RunSummary run) {
        List<String> breaches = new ArrayList<>();
        new TreeMap<>(limits).forEach((name, most) -> {
            Number actual = run.frames() == 0 ? null : measure(name, run);
            if (actual == null) {
                breaches.add(name + " was not measured, so its limit of " + plain(most) + " is not met");
            } else if (actual.doubleValue() > most) {
                breaches.add(name + " is " + plain(actual.doubleValue()) + ", over its limit of " + plain(most));
            }
        });
        return breaches;
    }

    /** Throws an {@link AssertionError} that lists the breaches, if there are any. */
    public void assertKeptBy(RunSummary run) {
        List<String> breaches = breaches(run);
        if (!breaches.isEmpty()) {
            throw new AssertionError(String.join("; ", breaches));
        }
    }

    private static @Nullable Number measure(String name, RunSummary run) {
        if (name.startsWith(SCOPE)) {
            return run.scopes().stream()
                    .filter(scope -> name.equals(SCOPE + scope.name()))
                    .map(RunSummary.SelfTime::worstMs)
                    .findFirst()
                    .orElse(null);
        }
        return switch (Named.parse(Figure.class, name).orElseThrow()) {
            case P50 -> run.frameMs().p50();
            case P95 -> run.frameMs().p95();
            case P99 -> run.frameMs().p99();
            case WORST -> run.frameMs().worst();
            case STRIKES -> run.strikeCount();
            case MISSED_FRAMES -> run.missedFrames();
            case FIRST_USES -> run.firstUses();
            case ALLOCATED_BYTES -> run.allocatedBytes();
        };
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
