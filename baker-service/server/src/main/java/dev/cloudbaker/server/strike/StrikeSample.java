package dev.cloudbaker.server.strike;

import dev.cloudbaker.pack.play.Strike;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What some listed strikes have in common.
 *
 * @param strikes how many they are
 * @param worstMs the longest of their frames
 * @param suspects the scopes that grew and the first uses, by how many of the strikes name them
 * @param moments when in the song they came, for each {@link #MOMENT_SECONDS} that had any
 */
public record StrikeSample(int strikes, double worstMs, List<Suspect> suspects, List<Moment> moments) {
    public static final int MOMENT_SECONDS = 5;
    private static final int MOST_SUSPECTS = 8;

    /** Later strikes are counted in the last moment, so that one odd report cannot stretch the chart without end. */
    private static final int LAST_SECOND = 600;

    /** Something that strikes name. Its kind is {@code scope}, or that of a first use. */
    public record Suspect(String kind, String name, long strikes) {}

    /** The strikes from one second of the song until the next moment. */
    public record Moment(int songSeconds, long strikes) {}

    static StrikeSample of(List<Strike> strikes) {
        List<Suspect> suspects = strikes.stream()
                .flatMap(StrikeSample::named)
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> new Suspect(count.getKey().kind(), count.getKey().name(), count.getValue()))
                .sorted(Comparator.comparingLong(Suspect::strikes).reversed().thenComparing(Suspect::name))
                .limit(MOST_SUSPECTS)
                .toList();
        List<Moment> moments = strikes.stream()
                .collect(Collectors.groupingBy(StrikeSample::momentOf, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> new Moment(count.getKey(), count.getValue()))
                .toList();
        return new StrikeSample(
                strikes.size(),
                strikes.stream().mapToDouble(Strike::workMs).max().orElse(0),
                suspects,
                moments);
    }

    private static Stream<Suspect> named(Strike strike) {
        return Stream.concat(
                        strike.scopes().stream().map(scope -> new Suspect("scope", scope.name(), 1)),
                        strike.firstUses().stream()
                                .map(use -> new Suspect(use.kind().id(), use.name(), 1)))
                .distinct();
    }

    private static int momentOf(Strike strike) {
        return (int) Math.max(0, Math.min(LAST_SECOND, strike.songSeconds())) / MOMENT_SECONDS * MOMENT_SECONDS;
    }
}
