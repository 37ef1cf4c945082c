package dev.cloudbaker.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pipeline.read.intake.Upload;
import dev.cloudbaker.pipeline.report.html.ReportPage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folder that a bake delivers to. A file in it is replaced only if an earlier bake wrote it. */
final class OutputFolder {
    /** In the title of every report page since the first release. */
    private static final String PAGE_MARK = "bake report</title>";

    private static final Pattern PICTURE = Pattern.compile("pictures/[\\w-]+\\.webp");

    private final Path root;
    private final JsonNode report;
    private final boolean hasReport;
    private final String page;

    /** Looks at what the folder holds now. It need not exist. */
    OutputFolder(Path root) {
        this.root = root;
        report = json(root.resolve(JobFolder.REPORT));
        hasReport = report.has("baker") && report.has("mod") && report.has("platforms");
        page = new String(contentOf(root.resolve(ReportPage.FILE_NAME)), StandardCharsets.UTF_8);
    }

    /** What every bake for these platforms writes, so that a clash is found before the work and not after it. */
    static List<String> usualNames(List<Platform> platforms) {
        return Stream.concat(
                        Stream.of(JobFolder.REPORT, ReportPage.FILE_NAME, Entries.THUMBNAIL),
                        platforms.stream().map(Platform::packFileName))
                .toList();
    }

    /** The real paths of what earlier bakes may have left here, unless this is the folder that is baked. */
    Set<Path> resultsApartFrom(Path input) throws IOException {
        Path baked = Upload.sourceOf(input);
        if (!hasReport || !Files.isDirectory(baked) || Files.isSameFile(baked, root)) {
            return Set.of();
        }
        return Stream.of(usualNames(List.of(Platform.values())).stream(), Stream.of(ReportPage.LIVE_SCRIPT), pictures())
                .flatMap(names -> names)
                .map(root.toRealPath()::resolve)
                .collect(Collectors.toSet());
    }

    /** Throws unless each of these files can be written without the loss of someone else's. */
    void requireFree(List<String> names) throws IOException {
        for (String name : names) {
            Path file = root.resolve(name);
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !(Files.isRegularFile(file) && isOurs(name, file))) {
                throw new IOException(file + " is not from an earlier bake, and this one would replace it. Nothing was"
                        + " changed: move it, or bake into another folder");
            }
        }
    }

    /** Deletes the earlier report's pictures that the next one lacks, if they are still the very bytes that it shows. */
    void deletePicturesOtherThan(List<String> names) throws IOException {
        for (String name : pictures().toList()) {
            if (!names.contains(name) && isOnThePage(contentOf(root.resolve(name)))) {
                Files.deleteIfExists(root.resolve(name));
            }
        }
    }

    private Stream<String> pictures() {
        return report.path("pictures")
                .valueStream()
                .map(picture -> picture.path("file").asText())
                .filter(PICTURE.asMatchPredicate());
    }

    private boolean isOnThePage(byte[] picture) {
        return picture.length > 0
                && page.contains("base64," + Base64.getEncoder().encodeToString(picture) + '"');
    }

    private boolean isOurs(String name, Path file) {
        if (name.equals(JobFolder.REPORT)) {
            return hasReport;
        }
        if (name.equals(ReportPage.FILE_NAME)) {
            return page.contains(PAGE_MARK);
        }
        if (name.equals(Entries.THUMBNAIL)) {
            // A creator's own artwork often has this name, so only the very bytes that a bake wrote will do.
            byte[] picture = contentOf(file);
            return isOnThePage(picture) || packs().anyMatch(pack -> hasThumbnail(pack, picture));
        }
        if (name.endsWith(".pck")) {
            return Pack.startsLikePack(file);
        }
        return hasReport || page.contains(PAGE_MARK) || packs().findAny().isPresent();
    }

    private Stream<Path> packs() {
        return Stream.of(Platform.values())
                .map(platform -> root.resolve(platform.packFileName()))
                .filter(Pack::startsLikePack);
    }

    private static boolean hasThumbnail(Path pack, byte[] picture) {
        try {
            return Arrays.equals(Pack.open(pack).bytes(Entries.THUMBNAIL), picture);
        } catch (IOException damaged) {
            return false;
        }
    }

    private static JsonNode json(Path file) {
        try {
            return Json.MAPPER.readTree(contentOf(file));
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static byte[] contentOf(Path file) {
        try {
            return Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
        } catch (IOException unreadable) {
            return new byte[0];
        }
    }
}
