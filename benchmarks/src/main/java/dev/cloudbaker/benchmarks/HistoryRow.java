package dev.cloudbaker.benchmarks;

import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The service's requests on ten times a history, against that history, and its embedded file against its data. The
 * measuring is done by {@code HistoryLoad} among the server's tests, which have the means to start databases and services.
 */
final class HistoryRow implements Row {
    private static final Pattern FIGURE = Pattern.compile("(?m)^Figure\\|(.+)\\|([-\\d.]+)\\|([-\\d.]+)\\|(.+)$");

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        String mods = Objects.requireNonNullElse(System.getenv("HISTORY_MODS"), "10000");
        String databases = Objects.requireNonNullElse(System.getenv("HISTORY_DATABASES"), "PostgreSQL,embedded");
        String output = Command.of(
                        "mvn",
                        "--batch-mode",
                        "--quiet",
                        "--file",
                        bench.root().resolve("pom.xml"),
                        "--projects",
                        "baker-service/server",
                        "--also-make",
                        "-Dtests.strict=true",
                        "-Dtest=None",
                        "-Dit.test=HistoryLoad",
                        "-Dhistory.mods=" + mods,
                        "-Dhistory.databases=" + databases,
                        "verify")
                .run()
                .output();
        if (!FIGURE.matcher(output).find()) {
            throw new IOException("HistoryLoad printed no figure:\n" + output);
        }
        FIGURE.matcher(output).results().forEach(figure -> {
            boolean size = figure.group(4).equals("MB");
            bench.report(
                    size
                            ? "History: " + figure.group(1) + ", against its data"
                            : "Ten times the history: " + figure.group(1),
                    Double.parseDouble(figure.group(2)),
                    Double.parseDouble(figure.group(3)),
                    figure.group(4),
                    Goal.ratioAtMost(size ? 5 : 1.5));
        });
    }
}
