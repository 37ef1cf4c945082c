package dev.cloudbaker.benchmarks;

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
    static final String HEADER = "| Model | Ours | gltfpack, same limits | gltfpack, asked for ours"
            + " | LOD1 error: ours | gltfpack | LOD2 error: ours | gltfpack |\n|---|--:|--:|--:|--:|--:|--:|--:|";

    /** One line of surface-distance.mjs. */
    record Distance(double share, double mean, double worst) {
        String error() {
            return String.format(Locale.ROOT, "%.3f / %.1f", 1000 * mean, 1000 * worst);
        }
    }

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
            levels.add(gltfpack(model, limits.triangleShare(), limits.errorCap(), bench));
        }
        for (Distance level : ours) {
            levels.add(gltfpack(model, level.share(), 1, bench));
        }
        List<Distance> theirs = measure(bench, gltfpack(model, 1, 0, bench), levels);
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

    private static Path gltfpack(Path model, double share, double mostError, Bench bench)
            throws IOException, InterruptedException {
        Path glb = Files.createTempFile(bench.scratch(""), "peer", ".glb");
        Command.of("gltfpack", "-i", model, "-o", glb, "-mm", "-noq", "-tr", "-si", share, "-sp", "-se", mostError)
                .run();
        return glb;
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
