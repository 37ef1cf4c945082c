package dev.cloudbaker.cli.terminal;

import java.util.regex.Pattern;

/** Keeps a name from a file or a server from moving the cursor, recolouring the terminal or forging a line. */
public final class SafeText {
    private static final Pattern SPACING = Pattern.compile("[\\t\\v]");
    private static final Pattern STEERING = Pattern.compile("[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

    private SafeText() {}

    /** The text on one line, with each control or direction override character shown as a question mark. */
    public static String of(String text) {
        return STEERING.matcher(SPACING.matcher(text).replaceAll(" ")).replaceAll("?");
    }
}
