package dev.cloudbaker.pack.play;

import java.util.List;

/**
 * A gameplay frame whose work, on the CPU or the GPU, took over {@link #THRESHOLD_MS}.
 *
 * @param scopes the profiler's scopes that grew most, greatest first
 * @param firstUses the first few of that frame
 */
public record Strike(
        double songSeconds, double workMs, List<Cause> causes, List<Growth> scopes, List<FirstUse> firstUses) {
    public static final int THRESHOLD_MS = 16;
    public static final int MOST_SCOPES = 3;
    public static final int MOST_FIRST_USES = 4;

    /** How much longer a scope's own work took than in a usual frame. */
    public record Growth(String name, double extraMs) {
        public Growth {
            name = Bounded.name(name);
            Bounded.number("extraMs", extraMs, 0, PlayReport.LONGEST_SECONDS * 1000.0);
        }
    }

    public Strike {
        Bounded.number("songSeconds", songSeconds, -PlayReport.LONGEST_SECONDS, PlayReport.LONGEST_SECONDS);
        Bounded.number("workMs", workMs, THRESHOLD_MS, PlayReport.LONGEST_SECONDS * 1000.0);
        causes = Bounded.list("causes", causes, Cause.values().length);
        scopes = Bounded.list("scopes", scopes, MOST_SCOPES);
        firstUses = Bounded.list("firstUses", firstUses, MOST_FIRST_USES);
    }

    /** Whether the system, and so no mod, is to blame. */
    public boolean starved() {
        return causes.contains(Cause.STARVED);
    }
}
