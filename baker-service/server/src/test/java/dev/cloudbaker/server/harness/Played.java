package dev.cloudbaker.server.harness;

import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.pack.play.Strike;
import dev.cloudbaker.pack.profile.Platform;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Play reports as a game would send them: two minutes at 60 Hz. */
public final class Played {
    private Played() {}

    /** A play of these versions' mobile packs. Each strike is the GPU's and names one scope. */
    public static PlayReport withStrikes(int strikes, VersionStatus... active) {
        return report(strikes, strikes, 0, "draw", active);
    }

    public static PlayReport report(int strikes, int missed, int starved, String scope, VersionStatus... active) {
        List<ActivePack> packs = Stream.of(active)
                .map(mod -> new ActivePack(
                        mod.id(),
                        mod.version(),
                        mod.platforms().get(Platform.MOBILE).hash()))
                .toList();
        List<Strike> listed = IntStream.range(0, Math.min(strikes, PlayReport.MOST_STRIKES))
                .mapToObj(index -> new Strike(
                        30 + index, 20 + index, List.of(Cause.GPU), List.of(new Strike.Growth(scope, 9)), List.of()))
                .toList();
        return new PlayReport(
                UUID.randomUUID(),
                Platform.MOBILE,
                60,
                120,
                7200,
                missed,
                starved,
                strikes,
                Map.of(Cause.GPU, strikes),
                packs,
                listed);
    }
}
