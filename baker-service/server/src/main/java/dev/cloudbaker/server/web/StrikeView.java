package dev.cloudbaker.server.web;

import dev.cloudbaker.pack.play.Cause;
import dev.cloudbaker.server.strike.Evidence;
import dev.cloudbaker.server.strike.Referrals;
import dev.cloudbaker.server.strike.StrikeSample;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a pack played, arranged for a page.
 *
 * @param recent the devices since a moderator last kept it
 * @param allowedPerMinute the rate of strikes above which a device counts against it
 */
public record StrikeView(Evidence evidence, Referrals.DeviceCount recent, double allowedPerMinute) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final int FEWEST_DAYS = 14;
    private static final int FEWEST_SECONDS = 120;

    /** One cause, and how many strikes had it. */
    public record Share(Cause cause, long strikes) {}

    public double missedPercent() {
        return 100.0 * evidence.missedFrames() / Math.max(1, evidence.frames());
    }

    public List<Share> causes() {
        return evidence.causes().entrySet().stream()
                .map(cause -> new Share(cause.getKey(), cause.getValue()))
                .sorted(Comparator.comparingLong(Share::strikes).reversed())
                .toList();
    }

    /** A mod with which this one is over the rate, and without which it is within it. */
    public Evidence.@Nullable Companion suspect() {
        return evidence.companions().stream()
                .filter(other -> other.strikesPerMinuteWith() > allowedPerMinute
                        && other.strikesPerMinuteWithout() != null
                        && other.strikesPerMinuteWithout() <= allowedPerMinute)
                .max(Comparator.comparingDouble(
                        other -> Objects.requireNonNullElse(other.strikesPerMinuteElsewhere(), allowedPerMinute)))
                .orElse(null);
    }

    public List<BarChart> charts() {
        return evidence.sample().moments().isEmpty() ? List.of(byDay()) : List.of(byDay(), bySongTime());
    }

    private BarChart byDay() {
        TreeMap<LocalDate, Evidence.Day> days = new TreeMap<>();
        evidence.days().forEach(day -> days.put(day.date(), day));
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        LocalDate usual = today.minusDays(FEWEST_DAYS - 1);
        LocalDate first = Objects.requireNonNullElse(days.ceilingKey(LocalDate.MIN), usual);
        List<BarChart.Point> points = (first.isBefore(usual) ? first : usual)
                .datesUntil(today.plusDays(1))
                .map(date -> {
                    Evidence.Day day = days.get(date);
                    return day == null
                            ? new BarChart.Point(0, DAY.format(date), "")
                            : new BarChart.Point(
                                    day.strikesPerMinute(),
                                    DAY.format(date),
                                    Wording.rounded(day.strikesPerMinute()) + " a minute in "
                                            + Wording.counted(day.plays(), "play"));
                })
                .toList();
        return BarChart.of("Strikes a minute, by day", points, allowedPerMinute);
    }

    private BarChart bySongTime() {
        Map<Integer, Long> strikes = evidence.sample().moments().stream()
                .collect(Collectors.toMap(StrikeSample.Moment::songSeconds, StrikeSample.Moment::strikes));
        int last = Math.max(FEWEST_SECONDS, Collections.max(strikes.keySet()));
        List<BarChart.Point> points = IntStream.iterate(
                        0, second -> second <= last, second -> second + StrikeSample.MOMENT_SECONDS)
                .mapToObj(second -> {
                    long count = strikes.getOrDefault(second, 0L);
                    return new BarChart.Point(
                            (double) count, Wording.clock(second), count == 0 ? "" : Wording.counted(count, "strike"));
                })
                .toList();
        return BarChart.of("Latest strikes, through the song", points, null);
    }
}
