package dev.cloudbaker.server.harness;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.job.ViewerFiles;
import dev.cloudbaker.contract.report.BudgetUse;
import dev.cloudbaker.contract.report.Details;
import dev.cloudbaker.contract.report.Offender;
import dev.cloudbaker.contract.report.Picture;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.contract.report.SourceCounts;
import dev.cloudbaker.contract.report.Verdict;
import dev.cloudbaker.contract.report.Violation;
import dev.cloudbaker.pack.api.Licence;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.container.PackWriter;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.manifest.Costs;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.manifest.SongInfo;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Rule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Random;

/** Writes the packs, the report and the pictures that a {@link FakeBake} script describes, honestly or not. */
public record FakeOutput(BakeOrder order, Properties script) {
    /** A lossless WebP of one pixel. */
    public static byte[] webp() {
        return Base64.getDecoder().decode("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==");
    }

    /** Fills a bake's output folder. */
    public Report write(Path folder) throws IOException {
        BakeOrder.Hosting hosting = Objects.requireNonNull(order.hosting());
        ModType usual = Objects.requireNonNullElse(hosting.earlierType(), ModType.ENVIRONMENT);
        String author = hosting.author() != null ? hosting.author() : script.getProperty("author", "");
        ModIdentity mod = new ModIdentity(
                acts("other-mod") ? "another" : Objects.requireNonNull(order.modId()),
                order.version() + (acts("other-version") ? 1 : 0),
                Objects.requireNonNullElse(order.name(), script.getProperty("name", "Fake")),
                Objects.requireNonNullElse(order.type(), ModType.valueOf(script.getProperty("type", usual.name()))),
                author.isEmpty() ? null : author);
        Map<Platform, PlatformReport> platforms = new EnumMap<>(Platform.class);
        for (Platform platform : order.platforms()) {
            Path file = folder.resolve(platform.packFileName());
            writePack(mod, platform, file);
            platforms.put(platform, judge(platform, Files.size(file)));
        }
        Files.createDirectories(folder.resolve("pictures"));
        List<Picture> pictures = List.of(
                new Picture(
                        acts("picture-outside") ? "../order.json" : "pictures/source-front.webp",
                        Picture.Kind.SOURCE,
                        null,
                        0,
                        "front"),
                new Picture("pictures/mobile-lod1-front.webp", Picture.Kind.LOD, Platform.MOBILE, 1, "front"));
        Files.write(folder.resolve("pictures/source-front.webp"), acts("picture-is-html") ? ascii("<html>") : webp());
        Files.write(folder.resolve("pictures/mobile-lod1-front.webp"), webp());
        Report report = new Report(
                "fake",
                mod,
                details(),
                new SourceCounts(2 * triangles(), 5, 2, 1),
                platforms,
                charts(mod),
                pictures,
                List.of("A note on " + node()));
        ObjectNode written = Json.MAPPER.valueToTree(report);
        Files.write(
                folder.resolve(JobFolder.REPORT),
                Json.bytes(acts("report-incomplete") ? written.putNull("notes") : written));
        if (script.containsKey("viewer")) {
            Files.createDirectories(folder.resolve(ViewerFiles.FOLDER));
            Files.writeString(folder.resolve(ViewerFiles.INDEX), script.getProperty("viewer"));
        }
        tamper(folder.resolve(Platform.PC.packFileName()));
        return report;
    }

    private Details details() {
        String forbids = script.getProperty("forbids");
        return new Details(
                script.getProperty("description"),
                script.getProperty("artist"),
                script.getProperty("mapper"),
                forbids == null
                        ? null
                        : new Licence(
                                script.getProperty("author", "Vera"),
                                "© Vera",
                                "VRM Public License 1.0",
                                null,
                                List.of("Credit is required"),
                                forbids.isEmpty() ? List.of() : List.of(forbids)),
                fits());
    }

    private boolean fits() {
        return Objects.requireNonNullElse(order.fit(), script.containsKey("fit"));
    }

    private void writePack(ModIdentity mod, Platform platform, Path file) throws IOException {
        PackWriter pack = new PackWriter().add(Entries.THUMBNAIL, webp());
        byte[] body = new byte[Integer.parseInt(script.getProperty("bytes", "1000"))];
        // As with the real baker, the texture format changes the bytes, and a budget does not.
        new Random(order.profile().of(platform).textureFormat().ordinal()).nextBytes(body);
        SongInfo song = null;
        if (mod.type() == ModType.SONG) {
            pack.add(Entries.SONG, ByteBuffer.wrap(body).put(ascii("OggS")).array())
                    .add(Entries.PREVIEW, ascii("OggS preview"))
                    .add("charts/standard-expert.json", ascii("{}"));
            song = new SongInfo(mod.name(), "Artist", "Mapper", 120, 60, 10, charts(mod));
        } else {
            pack.add(
                    Entries.SCENE,
                    ByteBuffer.wrap(body)
                            .put(
                                    acts("scene-is-program")
                                            ? ascii("#!/b")
                                            : HexFormat.of().parseHex("28b52ffd"))
                            .array());
        }
        Costs costs =
                new Costs(3, triangles(), List.of(2 * triangles(), triangles(), triangles() / 2), 2, 4096, 1024, 0);
        Platform claimed = acts("other-platform") ? Platform.MOBILE : platform;
        pack.write(
                new Manifest(Manifest.FORMAT_VERSION, "fake", mod, claimed, 1, costs, null, song, Map.of(), Map.of()),
                file);
    }

    private PlatformReport judge(Platform platform, long packBytes) {
        long limit = order.profile().of(platform).limit(Rule.TRIANGLES);
        long triangles = acts("understate") ? 1 : triangles();
        boolean over = triangles > limit && !acts("hide-violation");
        List<Offender> offenders = List.of(new Offender(Offender.Kind.NODE, node(), triangles));
        return new PlatformReport(
                over ? Verdict.OVER_BUDGET : Verdict.WITHIN_BUDGET,
                1,
                null,
                3,
                triangles,
                2,
                4096,
                1024,
                packBytes,
                List.of(2 * triangles, triangles, triangles / 2),
                List.of(0f, 0.01f, 0.05f),
                List.of(0.0, 0.01, 0.04),
                0.02,
                List.of(0.0, 0.05, 0.2),
                null,
                List.of(new BudgetUse(Rule.TRIANGLES, limit, triangles)),
                over
                        ? List.of(new Violation(
                                Rule.TRIANGLES, limit, triangles, offenders, "Remove triangles from " + node(), true))
                        : List.of(),
                List.of(),
                null);
    }

    private void tamper(Path pack) throws IOException {
        if (acts("pack-padded")) {
            Files.write(pack, new byte[16], StandardOpenOption.APPEND);
        } else if (acts("unknown-entry")) {
            rename(pack, Entries.THUMBNAIL, "thumbnail.tres");
        } else if (acts("pack-missing")) {
            Files.delete(pack);
        } else if (acts("pack-is-link")) {
            Path elsewhere = Files.move(pack, pack.resolveSibling("elsewhere"));
            Files.createSymbolicLink(pack, elsewhere.getFileName());
        }
    }

    /** Gives an entry a name of the same length that no writer allows, and leaves the pack intact. */
    private static void rename(Path pack, String name, String newName) throws IOException {
        byte[] bytes = Files.readAllBytes(pack);
        Path copy = Files.write(pack.resolveSibling("../copy.pck"), bytes);
        String manifest = new String(Pack.open(copy).bytes(Entries.MANIFEST), StandardCharsets.ISO_8859_1);
        String renamed = new String(bytes, StandardCharsets.ISO_8859_1)
                .replace(name, newName)
                .replace(md5(manifest), md5(manifest.replace(name, newName)));
        Files.writeString(pack, renamed, StandardCharsets.ISO_8859_1);
    }

    private static String md5(String bytes) throws IOException {
        try {
            return new String(
                    MessageDigest.getInstance("MD5").digest(bytes.getBytes(StandardCharsets.ISO_8859_1)),
                    StandardCharsets.ISO_8859_1);
        } catch (NoSuchAlgorithmException e) {
            throw new IOException(e);
        }
    }

    private static List<ChartSummary> charts(ModIdentity mod) {
        return mod.type() != ModType.SONG
                ? List.of()
                : List.of(new ChartSummary(
                        "charts/standard-expert.json",
                        "Standard",
                        "Expert",
                        10,
                        1,
                        2,
                        0,
                        1.0,
                        50.0,
                        4,
                        2,
                        6,
                        List.of("Noodle Extensions"),
                        0,
                        0,
                        0,
                        0,
                        0,
                        0));
    }

    private long triangles() {
        return fits() ? 1000 : Long.parseLong(script.getProperty("triangles", "1000"));
    }

    private String node() {
        return script.getProperty("node", "Stage");
    }

    private boolean acts(String act) {
        return act.equals(script.getProperty("act"));
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
