package dev.cloudbaker.pipeline.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.report.Advice;
import dev.cloudbaker.contract.report.BudgetUse;
import dev.cloudbaker.contract.report.Details;
import dev.cloudbaker.contract.report.Offender;
import dev.cloudbaker.contract.report.Picture;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.contract.report.SourceCounts;
import dev.cloudbaker.contract.report.Verdict;
import dev.cloudbaker.contract.report.Violation;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportPageTest {
    private static final String HOSTILE = "\"><script>{{baker}}\uD800";

    @TempDir
    Path folder;

    @Test
    void aHeldModShowsItsVerdictsFiguresOffendersAndFix() throws IOException {
        String text = page(model("Chandelier")).replaceAll("<[^>]*>", "");
        assertThat(text)
                .contains("Within budget on PC.", "Over budget on Mobile.")
                .contains("Triangles: 103,000, and the rule is at most 100,000", "node Chandelier", "Thin it out.")
                .contains("Lights: 9, and a fair share is 4")
                .contains("12 / fewer than 150", "−99% 12", "1.5 MiB", "0.031, worst region 0.100 · loses detail")
                .doesNotContain("Charts", "Nothing needs fixing");
    }

    @Test
    void picturesAreInsideThePageAndNothingIsFetched() throws IOException {
        assertThat(page(model("Chandelier")))
                .contains("base64,c291cmNl\"", "base64,bG9k\"", "base64,YXRsYXM=\"")
                .doesNotContain("href=", "url(", "pictures/")
                .doesNotContainPattern("src=\"(?!data:)");
    }

    @Test
    void theCreatorsTextStaysText() throws IOException {
        for (Report report : List.of(model(HOSTILE), song(HOSTILE))) {
            assertThat(page(report))
                    .contains("&quot;&gt;&lt;script&gt;{{baker}}")
                    .doesNotContain("<script");
        }
    }

    @Test
    void aSongShowsItsChartsAndNoSectionThatWouldBeEmpty() throws IOException {
        assertThat(page(song("Noodle")).replaceAll("<[^>]*>", ""))
                .contains("Expert Plus", "2,060", "496 fake", "0:04 to 2:44", "Needs Noodle", "Nothing needs fixing")
                .doesNotContain("Before and after", "How it looks", "Atlas pages", "Over budget");
    }

    private String page(Report report) throws IOException {
        Files.createDirectories(folder.resolve("pictures"));
        for (Picture picture : report.pictures()) {
            Files.writeString(folder.resolve(picture.file()), picture.kind().id());
        }
        ReportPage.write(report, folder, null);
        return Files.readString(folder.resolve("report.html"));
    }

    private static Report model(String name) {
        List<Offender> offenders = List.of(new Offender(Offender.Kind.NODE, name, 60_000));
        PlatformReport mobile = pack(
                List.of(new Violation(Rule.TRIANGLES, 100_000, 103_000, offenders, "Thin it out.", true)),
                List.of(new Advice(Advice.Topic.LIGHTS, 4, 9, List.of(), name)));
        return new Report(
                "1.0",
                new ModIdentity("hall", 1, name, ModType.ENVIRONMENT, name),
                Details.NONE,
                new SourceCounts(206_000, 1357, 22, 12),
                Map.of(Platform.MOBILE, mobile, Platform.PC, pack(List.of(), List.of())),
                List.of(),
                List.of(
                        new Picture("pictures/a.webp", Picture.Kind.SOURCE, null, 0, "front"),
                        new Picture("pictures/b.webp", Picture.Kind.LOD, Platform.MOBILE, 1, "front"),
                        new Picture("pictures/c.webp", Picture.Kind.ATLAS, Platform.MOBILE, 0, name)),
                List.of(name));
    }

    private static Report song(String name) {
        ChartSummary chart = new ChartSummary(
                "charts/a.json",
                name,
                "ExpertPlus",
                2060,
                0,
                5743,
                496,
                3.9,
                163.8,
                41,
                400,
                441,
                List.of(name),
                0,
                0,
                0,
                0,
                0,
                0);
        return new Report(
                "1.0",
                new ModIdentity("tune", 1, name, ModType.SONG, null),
                Details.NONE,
                SourceCounts.NONE,
                Map.of(Platform.PC, pack(List.of(), List.of())),
                List.of(chart),
                List.of(),
                List.of());
    }

    private static PlatformReport pack(List<Violation> violations, List<Advice> advice) {
        return new PlatformReport(
                violations.isEmpty() ? Verdict.WITHIN_BUDGET : Verdict.OVER_BUDGET,
                1,
                2,
                12,
                103_000,
                8,
                3 << 19,
                2048,
                900,
                List.of(206_000L, 103_000L, 41_000L),
                List.of(0f, 0.01f, 0.1f),
                List.of(0.004, 0.031, 0.12),
                0.04,
                List.of(0.01, 0.1, 0.4),
                2.5,
                List.of(new BudgetUse(Rule.DRAW_CALLS, 150, 12)),
                violations,
                advice,
                null);
    }
}
