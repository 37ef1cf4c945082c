package dev.cloudbaker.cli.terminal;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.Locale;

/** One line of progress that redraws itself and vanishes when closed. Any thread may update it. */
public final class ProgressBar implements AutoCloseable {
    private static final int BAR_COLUMNS = 28;
    private static final int LABEL_COLUMNS = 40;

    private final PrintWriter terminal;
    private String shown = "";

    ProgressBar(PrintWriter terminal) {
        this.terminal = terminal;
    }

    /** A bar on standard error, which draws nothing unless that is a terminal. */
    public static ProgressBar on(PrintWriter err) {
        // Java cannot ask about standard error alone, so the launcher tells it.
        boolean isTerminal = Boolean.getBoolean("baker.terminal");
        return new ProgressBar(isTerminal ? err : new PrintWriter(Writer.nullWriter()));
    }

    /** Shows what is being done, and how much of it, from 0 to 1. */
    public synchronized void show(String label, double fraction) {
        double done = Math.max(0, Math.min(1, fraction));
        int filled = (int) (done * BAR_COLUMNS);
        String name = SafeText.of(label);
        draw(String.format(
                Locale.ROOT,
                "[%s%s] %3d%% %s",
                "#".repeat(filled),
                "-".repeat(BAR_COLUMNS - filled),
                (int) (done * 100),
                name.substring(0, Math.min(name.length(), LABEL_COLUMNS))));
    }

    /** Shows a transfer, with its size. */
    public void showBytes(String label, long done, long total) {
        show(String.format(Locale.ROOT, "%s, %.1f MB", label, total / 1e6), total > 0 ? done / (double) total : 0);
    }

    @Override
    public synchronized void close() {
        draw("");
    }

    private void draw(String line) {
        if (!line.equals(shown)) {
            terminal.print("\r" + line + " ".repeat(Math.max(0, shown.length() - line.length())) + "\r");
            terminal.flush();
            shown = line;
        }
    }
}
