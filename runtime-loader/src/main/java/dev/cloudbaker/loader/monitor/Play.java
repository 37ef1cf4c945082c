package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.FirstUse;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One play from its start to its summary: everything about it that may allocate. */
final class Play {
    final Recorder recorder;
    List<TimedStrike> strikes = List.of();

    private final MonitorSettings settings;
    private final List<String> scopeNames;
    private final List<ActivePack> packs;
    private final StrikeLog log;

    Play(MonitorSettings settings, ScopeStack stack, List<String> scopeNames, List<ActivePack> packs) {
        this.settings = settings;
        this.scopeNames = scopeNames;
        this.packs = List.copyOf(packs);
        recorder = new Recorder(settings, stack);
        log = new StrikeLog(recorder, scopeNames, packs, settings.log());
        log.start();
    }

    RunSummary finish() {
        strikes = log.finish();
        Tally total = recorder.total;
        boolean allocationKnown = total.frames > 0 && settings.probe().threadAllocatedBytes() != RuntimeProbe.UNKNOWN;
        return new RunSummary(
                packs,
                settings.displayHz(),
                Math.round(recorder.playedSeconds * 1000) / 1000.0,
                total.frames,
                FrameTimes.of(total),
                total.missed,
                total.starved,
                total.starvedMissed,
                Arrays.stream(total.firstUsesByKind).sum(),
                byConstant(FirstUse.Kind.class, total.firstUsesByKind),
                allocationKnown ? total.allocatedBytes : null,
                allocationKnown ? Math.round(total.allocatedBytes / (double) total.frames) : null,
                selfTimes(total),
                total.strikes,
                byConstant(Cause.class, total.strikesByCause),
                strikes.stream().map(TimedStrike::strike).toList());
    }

    private List<RunSummary.SelfTime> selfTimes(Tally total) {
        return IntStream.range(0, scopeNames.size())
                .filter(scope -> total.selfNanos[scope] > 0)
                .mapToObj(scope -> new RunSummary.SelfTime(
                        scopeNames.get(scope),
                        FrameTimes.millis(total.selfNanos[scope] / total.frames),
                        FrameTimes.millis(total.worstSelfNanos[scope])))
                .sorted(Comparator.comparingDouble(RunSummary.SelfTime::meanMs).reversed())
                .toList();
    }

    private static <E extends Enum<E>> Map<E, Integer> byConstant(Class<E> type, int[] counts) {
        Map<E, Integer> map = new EnumMap<>(type);
        for (E constant : type.getEnumConstants()) {
            map.put(constant, counts[constant.ordinal()]);
        }
        return Collections.unmodifiableMap(map);
    }
}
