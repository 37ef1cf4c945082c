package dev.cloudbaker.server.web;

import dev.cloudbaker.pack.json.Named;
import io.quarkus.qute.TemplateExtension;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** How figures, times and constants read on a page. Templates call these as properties. */
@TemplateExtension
final class Wording {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final List<String> UNITS = List.of("bytes", "KiB", "MiB", "GiB", "TiB");

    private Wording() {}

    /** With thousands apart. */
    static String figure(Number number) {
        return String.format(Locale.ROOT, "%,d", number.longValue());
    }

    /** As in "1 play" and "2 plays". */
    static String counted(Number number, String noun) {
        return figure(number) + " " + noun + (number.longValue() == 1 ? "" : "s");
    }

    /** To two significant digits, or whole if it is large. */
    static String rounded(Number number) {
        double value = number.doubleValue();
        return value >= 10 || !Double.isFinite(value)
                ? figure(Math.round(value))
                : BigDecimal.valueOf(value)
                        .round(new MathContext(2))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    static String asBytes(Number bytes) {
        int unit = (int) Math.min(UNITS.size() - 1, Math.log(Math.max(1, bytes.doubleValue())) / Math.log(1024));
        return rounded(bytes.doubleValue() / Math.pow(1024, unit)) + " " + UNITS.get(unit);
    }

    /** The upload limit is set in decimal units. */
    static String inMegabytes(Number bytes) {
        return rounded(bytes.doubleValue() / 1e6) + " MB";
    }

    /** From 0 to 100, in tenths, for the width of a bar. */
    static double percentOf(Number part, Number whole) {
        return Math.round(1000 * Math.max(0, Math.min(1, part.doubleValue() / Math.max(1e-9, whole.doubleValue()))))
                / 10.0;
    }

    /** Seconds as in "1:05". */
    static String clock(Number seconds) {
        return String.format(Locale.ROOT, "%d:%02d", seconds.longValue() / 60, seconds.longValue() % 60);
    }

    static String exactly(Instant time) {
        return TIME.format(time);
    }

    static String ago(Instant time) {
        Duration age = Duration.between(time, Instant.now());
        if (age.toMinutes() < 1) {
            return "just now";
        }
        if (age.toHours() < 1) {
            return counted(age.toMinutes(), "minute") + " ago";
        }
        return (age.toHours() < 48 ? counted(age.toHours(), "hour") : counted(age.toDays(), "day")) + " ago";
    }

    static Instant asInstant(String iso) {
        return Instant.parse(iso);
    }

    /** The constant's public spelling. */
    static String slug(Named constant) {
        return constant.id();
    }

    static String label(Named constant) {
        String words = constant.id().replace('-', ' ');
        return switch (words) {
            case "pc", "gpu" -> words.toUpperCase(Locale.ROOT);
            case "scopes" -> "The game's own work";
            case "violation" -> "Over budget";
            case "flags" -> "Player reports";
            default -> words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
        };
    }
}
