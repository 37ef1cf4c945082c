package dev.cloudbaker.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.glb.SceneEntry;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.LodTarget;
import dev.cloudbaker.pack.profile.Profiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A model's levels beside gltfpack's, in permissive mode as ours are: how far each gets within the same limits of error,
 * and how far each lies from its own full model at the same share of the triangles.
 */
final class LodComparison {
    static final String HEADER = "| Model | Ours | gltfpack, same limits | gltfpack, matched to ours"
            + " | LOD1 error: ours | gltfpack | LOD2 error: ours | gltfpack |\n|---|--:|--:|--:|--:|--:|--:|--:|";

    /** Shares of the triangles within this part of each other count as equal. */
    private static final double TOLERANCE = 0.02;

    /** One line of surface-distance.mjs. */
    record Distance(double share, double mean, double worst) {
        String error() {
            return String.format(Locale.ROOT, "%.3f / %.1f", 1000 * mean, 1000 * worst);
        }
    }

    private record Packed(Path glb, long triangles) {}

    private LodComparison() {}

    /**
     * A line of the table.
     *
     * @param whole a pack that holds every level of the whole model
     * @param model the source, which gltfpack can read
     */
    static String line(String name, Pack whole, Path model, Bench bench) throws IOException, InterruptedException {
        if (whole.manifest().startingLod() != 0) {
            throw new IOException(whole.file() + " does not hold LOD0");
        }
        ByteBuffer scene = SceneEntry.read(whole);
        byte[] bytes = new byte[scene.remaining()];
        scene.get(bytes);
        Path glb = Files.write(bench.scratch("ours.glb"), bytes);
        List<Distance> ours = measure(bench, glb, List.of(glb + "#1", glb + "#2"));

        List<Path> levels = new ArrayList<>();
        for (LodTarget limits :
                List.of(Profiles.defaults().lod1(), Profiles.defaults().lod2())) {
            levels.add(gltfpack(model, limits.triangleShare(), limits.errorCap(), bench)
                    .glb());
        }
        Packed full = gltfpack(model, 1, 0, bench);
        for (Distance level : ours) {
            levels.add(matching(level.share(), full, model, bench).glb());
        }
        List<Distance> theirs = measure(bench, full.glb(), levels);
        List<Distance> equal = theirs.subList(2, 4);
        return String.join(
                        " | ",
                        "| " + name,
                        shares(ours),
                        shares(theirs),
                        shares(equal),
                        ours.get(0).error(),
                        equal.get(0).error(),
                        ours.get(1).error(),
                        equal.get(1).error())
                + " |";
    }

    /**
     * gltfpack's result at the tightest limit of error that reaches a share. A loose limit would wrong it, since it drops
     * every part that is smaller than the limit. Where its count jumps past the share, it keeps the larger count.
     */
    private static Packed matching(double share, Packed full, Path model, Bench bench)
            throws IOException, InterruptedException {
        double wanted = share * full.triangles();
        double tight = 0.0002;
        double loose = 0.5;
        Packed above = full;
        Packed reached = null;
        while (loose > 1.3 * tight) {
            double limit = Math.sqrt(tight * loose);
            Packed attempt = gltfpack(model, share, limit, bench);
            if (attempt.triangles() > (1 + TOLERANCE) * wanted) {
                tight = limit;
                above = attempt;
            } else {
                loose = limit;
                reached = attempt;
            }
        }
        return reached != null && reached.triangles() >= (1 - TOLERANCE) * wanted ? reached : above;
    }

    private static Packed gltfpack(Path model, double share, double mostError, Bench bench)
            throws IOException, InterruptedException {
        Path glb = Files.createTempFile(bench.scratch(""), "peer", ".glb");
        Path report = bench.scratch("peer.json");
        Command.of("gltfpack", "-i", model, "-o", glb, "-r", report, "-mm", "-noq", "-tr")
                .with("-si", share, "-sp", "-se", mostError)
                .run();
        JsonNode counts = Json.MAPPER.readTree(report.toFile());
        return new Packed(glb, counts.requiredAt("/render/triangleCount").asLong());
    }

    private static List<Distance> measure(Bench bench, Path full, List<?> simplified)
            throws IOException, InterruptedException {
        String output = Command.of("node", bench.root().resolve("benchmarks/surface-distance.mjs"), full)
                .with(simplified.toArray())
                .run()
                .output();
        return Json.MAPPER
                .readerFor(Distance.class)
                .<Distance>readValues(output)
                .readAll();
    }

    private static String shares(List<Distance> levels) {
        return String.format(
                Locale.ROOT,
                "%.0f%%, %.0f%%",
                100 * levels.get(0).share(),
                100 * levels.get(1).share());
    }
}
