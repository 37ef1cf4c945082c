package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.pack.play.FirstUse;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.pack.play.Strike;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The other half of a play: on a thread of its own, it turns what the recorder hands over into strikes and words. */
final class StrikeLog {
    private static final int MOST_KEPT = 256;

    /** A device on which every frame is long must not fill its disk with saying so. */
    private static final int MOST_LINES_PER_SUMMARY = 5;

    private static final int POLL_MILLIS = 200;

    private final Recorder recorder;
    private final List<String> scopeNames;
    private final String mods;
    private final Consumer<String> log;
    private final PriorityQueue<TimedStrike> kept =
            new PriorityQueue<>(Comparator.comparing(TimedStrike::strike, TimedStrike.LEAST_TELLING_FIRST));
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread daemon = new Thread(work, "strike-log");
        daemon.setDaemon(true);
        return daemon;
    });
    private int lines;

    StrikeLog(Recorder recorder, List<String> scopeNames, List<ActivePack> packs, Consumer<String> log) {
        this.recorder = recorder;
        this.scopeNames = scopeNames;
        this.log = log;
        mods = packs.stream().map(pack -> pack.modId() + " v" + pack.version()).collect(Collectors.joining(", "));
    }

    void start() {
        var unused = thread.scheduleWithFixedDelay(this::drain, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Stops the thread, and returns the strikes that were kept, in order. */
    synchronized List<TimedStrike> finish() {
        thread.shutdown();
        drain();
        return kept.stream()
                .sorted(Comparator.comparingLong(TimedStrike::endedAt))
                .toList();
    }

    private synchronized void drain() {
        recorder.strikes.drain(this::keep);
        recorder.periods.drain(this::summarise);
    }

    private void keep(Frame frame) {
        Strike strike = strikeOf(frame);
        kept.add(new TimedStrike(strike, frame.endedAt));
        if (kept.size() > MOST_KEPT) {
            kept.remove();
        }
        if (lines++ < MOST_LINES_PER_SUMMARY) {
            log.accept(describe(strike));
        }
    }

    private Strike strikeOf(Frame frame) {
        double longest = PlayReport.LONGEST_SECONDS;
        return new Strike(
                Double.isNaN(frame.songSeconds)
                        ? 0
                        : Math.round(Math.max(-longest, Math.min(longest, frame.songSeconds)) * 1000) / 1000.0,
                Math.min(FrameTimes.millis(frame.workNanos()), longest * 1000),
                Arrays.stream(Cause.values()).filter(frame::blames).toList(),
                IntStream.range(0, frame.grown)
                        .mapToObj(i -> new Strike.Growth(
                                scopeNames.get(frame.grownScopes[i]),
                                Math.min(FrameTimes.millis(frame.grownNanos[i]), longest * 1000)))
                        .toList(),
                IntStream.range(0, frame.firstUses)
                        .mapToObj(i -> new FirstUse(frame.firstUseKinds[i], frame.firstUseNames[i]))
                        .toList());
    }

    private String describe(Strike strike) {
        String why = Stream.of(
                        strike.causes().stream().map(Cause::id),
                        strike.firstUses().stream().map(use -> use.kind().id() + " " + use.name()),
                        strike.scopes().stream()
                                .map(scope -> String.format(Locale.ROOT, "%s +%.1f ms", scope.name(), scope.extraMs())))
                .map(words -> words.collect(Collectors.joining(", ")))
                .filter(words -> !words.isEmpty())
                .collect(Collectors.joining("; "));
        return String.format(
                Locale.ROOT,
                "Strike at %.2f s: %.1f ms (%s) with [%s]",
                strike.songSeconds(),
                strike.workMs(),
                why,
                mods);
    }

    private void summarise(Tally period) {
        lines = 0;
        log.accept(String.format(
                Locale.ROOT,
                "Last %d s: %d frames, %s; %d missed, %d strikes, %d starved",
                Recorder.SUMMARY_SECONDS,
                period.frames,
                FrameTimes.of(period).describe(),
                period.missed,
                period.strikes,
                period.starved));
    }
}
