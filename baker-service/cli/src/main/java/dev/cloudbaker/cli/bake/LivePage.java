package dev.cloudbaker.cli.bake;

import dev.cloudbaker.cli.terminal.BadInput;
import dev.cloudbaker.pack.io.WholeFile;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pipeline.report.html.ReportPage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The script beside a watched mod's report, which tells an open page of the latest bake or of why that failed. */
final class LivePage {

    private record Latest(@Nullable String bake, @Nullable String problem) {}

    private final Path file;
    private final String script;
    private @Nullable String bake;

    LivePage(Path out) throws IOException {
        file = out.resolve(ReportPage.LIVE_SCRIPT);
        try (InputStream in = Objects.requireNonNull(LivePage.class.getResourceAsStream("live.js"))) {
            script = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        String mark = script.lines().findFirst().orElseThrow();
        if (Files.exists(file) && !new String(Files.readAllBytes(file), StandardCharsets.UTF_8).startsWith(mark)) {
            throw new BadInput(
                    file
                            + " is not from an earlier bake, and this one would replace it. Move it, or bake into another folder");
        }
        file.toFile().deleteOnExit();
    }

    /** {@code stamp} is the one that the new page carries. */
    void baked(String stamp) throws IOException {
        bake = stamp;
        write(null);
    }

    void failed(String problem) throws IOException {
        write(problem);
    }

    private void write(@Nullable String problem) throws IOException {
        String latest = Json.MAPPER.writeValueAsString(new Latest(bake, problem));
        WholeFile.write(file, (script + "showLatestBake(" + latest + ");\n").getBytes(StandardCharsets.UTF_8));
    }
}
