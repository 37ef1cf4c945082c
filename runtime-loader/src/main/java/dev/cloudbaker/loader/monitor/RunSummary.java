package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.FirstUse;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.pack.play.Strike;
import dev.cloudbaker.pack.profile.Platform;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the monitor saw in one play.
 *
 * @param seconds how much of the song was played
 * @param missedFrames frames whose work outlasted one refresh of the display, starved or not
 * @param starvedFrames missed frames and strikes in which the system kept the game off the CPU
 * @param starvedMissedFrames the missed frames among those
 * @param strikeCount all strikes, starved or not, and listed or not
 * @param strikesByCause a starved strike counts as starved alone
 * @param strikes up to 256, in order; when there are more, those with first uses and then the longest
 * @param allocatedBytes by the frame thread inside all frames; null if the probe cannot tell
 * @param allocatedBytesPerFrame the mean, to the nearest byte
 * @param scopes greatest self time first
 */
public record RunSummary(
        List<ActivePack> packs,
        double displayHz,
        double seconds,
        int frames,
        FrameTimes frameMs,
        int missedFrames,
        int starvedFrames,
        int starvedMissedFrames,
        int firstUses,
        Map<FirstUse.Kind, Integer> firstUsesByKind,
        @Nullable Long allocatedBytes,
        @Nullable Long allocatedBytesPerFrame,
        List<SelfTime> scopes,
        int strikeCount,
        Map<Cause, Integer> strikesByCause,
        List<Strike> strikes) {

    /** A scope's time in a frame, less that of the scopes inside it. */
    public record SelfTime(String name, double meanMs, double worstMs) {}

    /** What the service is told of this play, under a new id. The play must have had a frame. */
    public PlayReport toReport(Platform platform) {
        Map<Cause, Integer> causes = new EnumMap<>(Cause.class);
        causes.putAll(strikesByCause);
        causes.remove(Cause.STARVED);
        return new PlayReport(
                UUID.randomUUID(),
                platform,
                displayHz,
                Math.min(seconds, PlayReport.LONGEST_SECONDS),
                frames,
                missedFrames - starvedMissedFrames,
                starvedFrames,
                strikeCount - strikesByCause.getOrDefault(Cause.STARVED, 0),
                causes,
                packs.stream().distinct().limit(PlayReport.MOST_PACKS).toList(),
                strikes.stream()
                        .filter(strike -> !strike.starved())
                        .sorted(TimedStrike.LEAST_TELLING_FIRST.reversed())
                        .limit(PlayReport.MOST_STRIKES)
                        .sorted(Comparator.comparingDouble(Strike::songSeconds))
                        .toList());
    }
}
