package dev.cloudbaker.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.glb.GlbFile;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Platform;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Two tables of their own, on the corpus without its small feature tests: each model's draws on mobile beside gltfpack's
 * and glTF-Transform's, and its levels on PC, where an environment stays whole, beside gltfpack's.
 */
final class CorpusRow implements Row {
    private static final String UNREAD = "not read";

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        System.out.println("\n| Model | As authored | gltfpack | glTF-Transform | Ours | Visual difference by level |");
        System.out.println("|---|--:|--:|--:|--:|--:|");
        List<String> levels = new ArrayList<>();
        List<String> lines = Files.readAllLines(bench.corpus("models.tsv"));
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split("\t", -1);
            String name = cells[0];
            if (name.startsWith("feat-")) {
                continue;
            }
            Path folder = bench.corpus("models/" + name);
            Path out = bench.scratch(name);
            bench.bake(folder, out, "--type", cells[2], "--no-cache").run();
            Report report = Json.MAPPER.readValue(out.resolve(JobFolder.REPORT).toFile(), Report.class);
            PlatformReport ours = Objects.requireNonNull(report.platforms().get(Platform.MOBILE));
            // The peers go by a file's extension, and a VRM is a GLB.
            Path model = cells[1].endsWith(".vrm")
                    ? Files.copy(folder.resolve(cells[1]), bench.scratch(name + ".glb"))
                    : folder.resolve(cells[1]);
            Path result = bench.scratch("peer.glb");
            Optional<String> packed = countsAfter(Command.of("gltfpack", "-i", model, "-o", result, "-mm"), result);
            Optional<String> transformed = countsAfter(
                    Command.of("gltf-transform", "optimize", model, result)
                            .with("--simplify", "false", "--texture-compress", "false"),
                    result);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d / %d | %s | %s | %d / %d | %s |%n",
                    name,
                    report.source().drawCalls(),
                    report.source().materials(),
                    packed.orElse(UNREAD),
                    transformed.orElse(UNREAD),
                    ours.drawCalls(),
                    ours.materials(),
                    ours.visualDifference().stream()
                            .map(figure -> String.format(Locale.ROOT, "%.3f", figure))
                            .collect(Collectors.joining(", ")));
            if (packed.isPresent()) {
                levels.add(LodComparison.line(name, Pack.open(out.resolve(Platform.PC.packFileName())), model, bench));
            }
        }
        System.out.println("\n" + LodComparison.HEADER);
        levels.forEach(System.out::println);
    }

    /** A peer's draw calls and materials, counted as our packs' are. Empty if it could not read the model. */
    private static Optional<String> countsAfter(Command peer, Path glb) throws IOException, InterruptedException {
        Files.deleteIfExists(glb);
        peer.allowingExit(Integer.MAX_VALUE).run();
        if (!Files.exists(glb)) {
            return Optional.empty();
        }
        JsonNode gltf = GlbFile.read(ByteBuffer.wrap(Files.readAllBytes(glb))).document();
        int draws = 0;
        for (JsonNode node : gltf.path("nodes")) {
            draws += gltf.path("meshes")
                    .path(node.path("mesh").asInt(-1))
                    .path("primitives")
                    .size();
        }
        return Optional.of(draws + " / " + gltf.path("materials").size());
    }
}
