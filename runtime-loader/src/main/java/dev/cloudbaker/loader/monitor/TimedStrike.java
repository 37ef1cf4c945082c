package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.Strike;
import java.util.Comparator;

/** A strike, and when its frame ended by the monitor's clock. */
record TimedStrike(Strike strike, long endedAt) {
    /** When not all can be kept: a strike that names a first use says most, and a starved one least. */
    static final Comparator<Strike> LEAST_TELLING_FIRST = Comparator.comparing(
                    (Strike strike) -> !strike.firstUses().isEmpty())
            .thenComparing(strike -> !strike.starved())
            .thenComparingDouble(Strike::workMs);
}
