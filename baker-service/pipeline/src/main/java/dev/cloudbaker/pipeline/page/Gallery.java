package dev.cloudbaker.pipeline.page;

import dev.cloudbaker.contract.report.Picture;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.profile.Platform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The report's pictures, arranged for comparing. */
final class Gallery {
    private static final String PLAYER_VIEW = "player";

    private final Report report;
    private final Map<String, String> base64;

    /** One camera's tab, with a strip for each platform. */
    record View(String name, List<Strip> strips) {}

    /** The source and a platform's levels, side by side. */
    record Strip(String platform, List<Tile> tiles) {}

    /** A picture. {@code starting} marks the level that the platform shows from nearby. */
    record Tile(String title, String data, String triangles, String difference, String likeness, boolean starting) {}

    /** An atlas page. */
    record Sheet(String platform, String name, String data) {}

    /** {@code base64} holds each picture's bytes by its file name. */
    Gallery(Report report, Map<String, String> base64) {
        this.report = report;
        this.base64 = base64;
    }

    List<View> views() {
        return pictures(Picture.Kind.LOD).stream()
                .map(Picture::view)
                .distinct()
                .map(view -> new View(
                        Wording.words(view),
                        report.platforms().entrySet().stream()
                                .sorted(Map.Entry.comparingByKey())
                                .map(platform -> strip(view, platform.getKey(), platform.getValue()))
                                .filter(strip -> strip.tiles.size() > 1)
                                .toList()))
                .toList();
    }

    List<Sheet> sheets() {
        return pictures(Picture.Kind.ATLAS).stream()
                .map(picture -> new Sheet(
                        picture.platform() == null ? "" : Wording.name(picture.platform()),
                        picture.view(),
                        data(picture)))
                .toList();
    }

    private Strip strip(String view, Platform platform, PlatformReport pack) {
        List<Tile> tiles = new ArrayList<>();
        String triangles = Wording.count(report.source().triangles());
        pictures(Picture.Kind.SOURCE).stream()
                .filter(picture -> picture.view().equals(view))
                .forEach(picture -> tiles.add(new Tile("Your upload", data(picture), triangles, "", "", false)));
        pictures(Picture.Kind.LOD).stream()
                .filter(picture -> picture.view().equals(view) && picture.platform() == platform)
                .sorted(Comparator.comparingInt(Picture::lod))
                .forEach(picture -> tiles.add(level(picture, pack)));
        return new Strip(Wording.name(platform), tiles);
    }

    private Tile level(Picture picture, PlatformReport pack) {
        boolean starting = picture.lod() == pack.startingLod();
        boolean playerView = picture.view().startsWith(PLAYER_VIEW);
        double figure = playerView
                ? pack.playerViewDifference()
                : pack.visualDifference().get(picture.lod());
        return new Tile(
                "LOD" + picture.lod(),
                data(picture),
                Wording.count(pack.lodTriangles().get(picture.lod())),
                playerView && !starting ? "" : Wording.difference(figure),
                Wording.likeness(figure),
                starting);
    }

    private List<Picture> pictures(Picture.Kind kind) {
        return report.pictures().stream()
                .filter(picture -> picture.kind() == kind)
                .toList();
    }

    private String data(Picture picture) {
        return Objects.requireNonNull(base64.get(picture.file()));
    }
}
