package dev.cloudbaker.pack.play;

import dev.cloudbaker.pack.profile.Platform;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * The body of {@code POST /plays}: one played song, clean or not. It says nothing about the player or the device, nor
 * when it was played. Starved frames are counted in {@code starvedFrames} and nowhere else.
 *
 * @param id random, and the same on every attempt to send it, so that the play counts once
 * @param seconds how much of the song was played
 * @param missedFrames frames whose work outlasted one refresh of the display
 * @param starvedFrames missed frames and strikes in which the system kept the game off the CPU
 * @param strikeCount all strikes, whether listed or not
 * @param causes how many of all strikes had each cause
 * @param strikes the most telling strikes, in song order
 */
public record PlayReport(
        UUID id,
        Platform platform,
        double displayHz,
        double seconds,
        int frames,
        int missedFrames,
        int starvedFrames,
        int strikeCount,
        Map<Cause, Integer> causes,
        List<ActivePack> packs,
        List<Strike> strikes) {
    public static final int MOST_PACKS = 64;
    public static final int MOST_STRIKES = 32;
    public static final int LONGEST_SECONDS = 86_400;

    /** No report within the other bounds is longer than this as JSON. */
    public static final int MOST_BYTES = 256 * 1024;

    public PlayReport {
        Objects.requireNonNull(id, "id");
        Objects.requireNonNull(platform, "platform");
        Bounded.number("displayHz", displayHz, 1, 1000);
        Bounded.number("seconds", seconds, 0, LONGEST_SECONDS);
        Bounded.number("frames", frames, 1, Integer.MAX_VALUE);
        Bounded.number("starvedFrames", starvedFrames, 0, frames);
        Bounded.number("missedFrames", missedFrames, 0, frames - starvedFrames);
        Bounded.number("strikeCount", strikeCount, 0, frames - starvedFrames);
        causes = Map.copyOf(Objects.requireNonNull(causes, "causes"));
        for (Map.Entry<Cause, Integer> cause : causes.entrySet()) {
            int most = cause.getKey() == Cause.STARVED ? 0 : strikeCount;
            Bounded.number("causes." + cause.getKey().id(), cause.getValue(), 0, most);
        }
        packs = Bounded.list("packs", packs, MOST_PACKS);
        strikes = Bounded.list("strikes", strikes, Math.min(MOST_STRIKES, strikeCount));
        if (strikes.stream().anyMatch(Strike::starved)) {
            throw new IllegalArgumentException("strikes may not list starved frames: count them in starvedFrames");
        }
    }
}
