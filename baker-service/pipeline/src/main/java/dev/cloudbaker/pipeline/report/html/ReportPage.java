package dev.cloudbaker.pipeline.report.html;

import com.samskivert.mustache.Mustache;
import dev.cloudbaker.contract.report.Picture;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.contract.wording.ChartRow;
import dev.cloudbaker.contract.wording.PackText;
import dev.cloudbaker.contract.wording.ReportText;
import dev.cloudbaker.contract.wording.Tile;
import dev.cloudbaker.contract.wording.Words;
import dev.cloudbaker.pack.api.Licence;
import dev.cloudbaker.pack.container.Entries;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes {@code report.html}: one page with its pictures and style inside it, and no script unless it is live. */
public final class ReportPage {
    public static final String FILE_NAME = "report.html";

    /** What a live page loads from beside it. It does not end in {@code .js}, which no upload may hold. */
    public static final String LIVE_SCRIPT = "report.live";

    private ReportPage() {}

    /** One camera's tab. */
    record View(String name, List<Strip> strips) {}

    /** The upload and baked levels, side by side. */
    record Strip(List<Tile> tiles) {}

    /** Writes the page into the folder that holds the report's pictures. A {@code thumbnail.webp} there heads it. */
    public static void write(Report report, Path outputFolder, @Nullable String liveStamp) throws IOException {
        try (Reader template = resource(FILE_NAME)) {
            String page = Mustache.compiler()
                    .emptyStringIsFalse(true)
                    .withLoader(ReportPage::resource)
                    .compile(template)
                    .execute(values(report, outputFolder, liveStamp));
            // Unlike Files.writeString, this replaces a name's unpaired surrogate instead of failing.
            Files.write(outputFolder.resolve(FILE_NAME), page.getBytes(StandardCharsets.UTF_8));
        }
    }

    private static Map<String, Object> values(Report report, Path folder, @Nullable String liveStamp)
            throws IOException {
        Map<String, String> pictures = new HashMap<>();
        for (Picture picture : report.pictures()) {
            pictures.put(picture.file(), base64(folder.resolve(picture.file())));
        }
        Mustache.Lambda embedded = (file, page) -> page.write(Objects.requireNonNull(pictures.get(file.execute())));
        Path thumbnail = folder.resolve(Entries.THUMBNAIL);
        ReportText text = new ReportText(report);
        List<PackText> packs = text.packs();
        Licence licence = report.details().licence();
        return Map.ofEntries(
                Map.entry("text", text),
                Map.entry("live", Objects.requireNonNullElse(liveStamp, "")),
                Map.entry("heading", Words.HEADINGS),
                Map.entry("chartColumns", ChartRow.COLUMNS),
                Map.entry("embedded", embedded),
                Map.entry(
                        "description",
                        Objects.requireNonNullElse(report.details().description(), "")),
                Map.entry("thumbnail", Files.exists(thumbnail) ? base64(thumbnail) : ""),
                Map.entry("readyOn", names(packs.stream().filter(pack -> !pack.overBudget()))),
                Map.entry("heldOn", names(packs.stream().filter(PackText::overBudget))),
                Map.entry("forbidden", licence == null ? "" : licence.forbidden()),
                Map.entry(
                        "advised",
                        packs.stream().anyMatch(pack -> !pack.advice().isEmpty())),
                Map.entry("counts", report.charts().isEmpty() ? text.counts() : List.of()),
                Map.entry("views", views(packs)),
                Map.entry(
                        "diagrams",
                        packs.stream().flatMap(pack -> pack.diagrams().stream()).toList()));
    }

    /** For each camera a strip for each platform, or one for all if each has only one level from there. */
    private static List<View> views(List<PackText> packs) {
        List<View> views = new ArrayList<>();
        for (String view :
                packs.stream().flatMap(pack -> pack.views().stream()).distinct().toList()) {
            List<List<Tile>> levels = packs.stream()
                    .map(pack -> pack.levels(view))
                    .filter(tiles -> !tiles.isEmpty())
                    .toList();
            if (levels.stream().allMatch(tiles -> tiles.size() == 1)) {
                levels = List.of(levels.stream().flatMap(List::stream).toList());
            }
            Optional<Tile> source = packs.get(0).source(view);
            views.add(new View(
                    Words.spaced(view),
                    levels.stream()
                            .map(tiles -> new Strip(Stream.concat(source.stream(), tiles.stream())
                                    .toList()))
                            .toList()));
        }
        return views;
    }

    private static String names(Stream<PackText> packs) {
        return packs.map(PackText::name).collect(Collectors.joining(" and "));
    }

    private static String base64(Path file) throws IOException {
        return Base64.getEncoder().encodeToString(Files.readAllBytes(file));
    }

    private static Reader resource(String name) {
        return new InputStreamReader(
                Objects.requireNonNull(ReportPage.class.getResourceAsStream(name), name), StandardCharsets.UTF_8);
    }
}
