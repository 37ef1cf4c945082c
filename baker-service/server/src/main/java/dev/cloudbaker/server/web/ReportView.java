package dev.cloudbaker.server.web;

import dev.cloudbaker.contract.report.BudgetUse;
import dev.cloudbaker.contract.report.Offender;
import dev.cloudbaker.contract.report.Picture;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.server.http.UserText;
import dev.cloudbaker.server.mod.StoredPack;
import dev.cloudbaker.server.review.Reviews;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One pack's part of a bake's report, arranged for a page. */
public record ReportView(StoredPack pack, Report report) {
    /** A broken rule, or advice. */
    public record Finding(Meter meter, List<Offender> offenders, String fix) {}

    /** A picture's address, and what to write under it. */
    public record Tile(String address, String title, String detail) {}

    /** The upload and the pack, from one camera. */
    public record Pair(String view, List<Tile> tiles) {}

    public PlatformReport costs() {
        return Objects.requireNonNull(report.platforms().get(pack.platform()));
    }

    public List<Meter> budgets() {
        return costs().budgets().stream().map(Meter::of).toList();
    }

    /** The worst first. */
    public List<Finding> violations() {
        return costs().violations().stream()
                .sorted(Comparator.comparingDouble(broken -> (double) broken.limit() / broken.actual()))
                .map(broken -> new Finding(
                        Meter.of(new BudgetUse(broken.rule(), broken.limit(), broken.actual())),
                        broken.offenders(),
                        broken.fix()))
                .toList();
    }

    /** Without advice on a figure that already breaks its rule. */
    public List<Finding> advice() {
        return costs().advice().stream()
                .filter(advice -> costs().violations().stream()
                        .noneMatch(broken ->
                                broken.rule().id().equals(advice.topic().id())))
                .map(advice -> new Finding(
                        new Meter(Wording.label(advice.topic()), advice.actual(), advice.limit(), false, true),
                        advice.offenders(),
                        advice.fix()))
                .toList();
    }

    /** The violations, as a reason for a creator to read. */
    public String suggestedReason() {
        return UserText.lines(
                violations().stream()
                        .map(finding -> finding.meter().label() + ": "
                                + finding.meter().show(finding.meter().actual()) + " against a limit of "
                                + finding.meter().show(finding.meter().limit()) + ". " + finding.fix())
                        .collect(Collectors.joining("\n")),
                Reviews.LONGEST_REASON);
    }

    public List<Pair> pairs() {
        return pictures(Picture.Kind.LOD)
                .filter(baked -> baked.lod() == costs().startingLod())
                .map(baked -> new Pair(
                        baked.view().replaceAll("^(player)-.*", "$1"),
                        Stream.concat(
                                        report.pictures().stream()
                                                .filter(source -> source.kind() == Picture.Kind.SOURCE
                                                        && source.view().equals(baked.view()))
                                                .map(source -> tile(
                                                        source,
                                                        "Upload",
                                                        Wording.counted(
                                                                report.source().triangles(), "triangle"))),
                                        Stream.of(tile(
                                                baked,
                                                "What players get",
                                                Wording.counted(costs().triangles(), "triangle"))))
                                .toList()))
                .toList();
    }

    /** Each level, from the first camera that shows it. */
    public List<Tile> levels() {
        return IntStream.range(
                        0,
                        Math.min(
                                costs().lodTriangles().size(),
                                costs().visualDifference().size()))
                .boxed()
                .flatMap(lod -> pictures(Picture.Kind.LOD)
                        .filter(picture -> picture.lod() == lod)
                        .limit(1)
                        .map(picture -> tile(
                                picture,
                                "LOD" + lod,
                                Wording.counted(costs().lodTriangles().get(lod), "triangle")
                                        + String.format(
                                                Locale.ROOT,
                                                " · difference\u00a0%.3f",
                                                costs().visualDifference().get(lod)))))
                .toList();
    }

    /** A page that both platforms share is drawn once, so all are shown. */
    public List<Tile> atlases() {
        return report.pictures().stream()
                .filter(picture -> picture.kind() == Picture.Kind.ATLAS)
                .map(page -> tile(page, page.view(), page.platform() == null ? "" : Wording.label(page.platform())))
                .toList();
    }

    /** Where the API has this version. */
    public String api() {
        return "/api/v1/mods/" + pack.modId() + "/versions/" + pack.version();
    }

    private Stream<Picture> pictures(Picture.Kind kind) {
        return report.pictures().stream()
                .filter(picture -> picture.kind() == kind && picture.platform() == pack.platform());
    }

    private Tile tile(Picture picture, String title, String detail) {
        return new Tile(api() + "/" + picture.file() + "?pack=" + pack.hash(), title, detail);
    }
}
