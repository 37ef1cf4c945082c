package dev.cloudbaker.server.strike;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** The {@code baker.strikes.*} settings: what puts a published pack in the review queue. */
@ConfigMapping(prefix = "baker.strikes")
public interface StrikeSettings {
    /** A device with more strikes a minute than this is over the rate. */
    @WithDefault("1")
    double perMinute();

    /** So is one that misses more than this percentage of its frames. */
    @WithDefault("1")
    double missedPercent();

    /** How many devices must be over the rate. */
    @WithDefault("3")
    int devices();

    /** They must also be this percentage of those that played it, since a popular mod always meets some slow ones. */
    @WithDefault("5")
    double devicesPercent();

    /** How many devices must flag it. */
    @WithDefault("3")
    int flags();

    /** Plays are deleted after this many days. */
    @WithDefault("90")
    int keepDays();
}
