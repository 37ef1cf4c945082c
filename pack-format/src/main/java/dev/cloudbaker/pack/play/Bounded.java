package dev.cloudbaker.pack.play;

import java.util.List;
import java.util.Objects;

/** The checks that keep a report from an unknown device small and its figures sane. */
final class Bounded {
    private static final int LONGEST_NAME = 80;

    private Bounded() {}

    static void number(String field, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(field + " must be between " + (long) least + " and " + (long) most);
        }
    }

    static <T> List<T> list(String field, List<T> values, int most) {
        if (Objects.requireNonNull(values, field).size() > most) {
            throw new IllegalArgumentException(field + " may list at most " + most);
        }
        return List.copyOf(values);
    }

    static String name(String name) {
        return Objects.requireNonNull(name, "name")
                .codePoints()
                .limit(LONGEST_NAME)
                .map(point -> Character.isISOControl(point) ? ' ' : point)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
