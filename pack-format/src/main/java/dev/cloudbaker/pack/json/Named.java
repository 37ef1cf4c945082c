package dev.cloudbaker.pack.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** An enum whose constants are spelt in lower case with hyphens in JSON, on the command line and in routes. */
public interface Named {
    /** The constant's Java name. */
    String name();

    /** The public spelling, such as {@code draw-calls}. */
    @JsonValue
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The constant with this spelling, in any case. */
    static <E extends Enum<E> & Named> Optional<E> parse(Class<E> type, String text) {
        return Arrays.stream(type.getEnumConstants())
                .filter(value -> value.id().equalsIgnoreCase(text.trim()))
                .findFirst();
    }

    /** Every spelling, for a message. */
    static <E extends Enum<E> & Named> String choices(Class<E> type) {
        return Arrays.stream(type.getEnumConstants()).map(value -> value.id()).collect(Collectors.joining(", "));
    }
}
