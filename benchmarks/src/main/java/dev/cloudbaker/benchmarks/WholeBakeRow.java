package dev.cloudbaker.benchmarks;

import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pipeline.image.Halver;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Png;
import dev.cloudbaker.pipeline.texture.TextureJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A cold bake for both platforms, with its report and pictures, against a script that makes mobile alone. The script
 * starts gltfpack three times, once for each level, and astcenc once for each mip of each texture. The mips are made
 * for astcenc beforehand, off its clock. The targets are against npm's gltfpack, which is WebAssembly under Node.js.
 */
final class WholeBakeRow implements Row {
    static final List<String> MODELS = List.of("prop-ship", "prop-toy-car", "env-city");

    private static final Map<String, Double> TARGETS = Map.of("prop-ship", 0.3, "prop-toy-car", 0.7, "env-city", 0.45);
    private static final List<Double> LEVELS = List.of(1.0, 0.5, 0.2);

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        for (String name : MODELS) {
            Path model = bench.corpus("models/" + name);
            Path gltf = Bench.files(model, ".*\\.gltf").get(0);
            double ours =
                    bench.bake(model, bench.scratch(name), "--no-cache").run().seconds();
            double webAssembly = 0;
            double compiled = 0;
            for (double share : LEVELS) {
                Object[] options = {"-i", gltf, "-o", bench.scratch("peer.glb"), "-mm", "-si", share};
                webAssembly += Command.of("gltfpack").with(options).run().seconds();
                compiled += Bench.program("NATIVE_GLTFPACK").with(options).run().seconds();
            }
            List<Double> mips = astcenc(model, bench);
            double textures = mips.stream().mapToDouble(Double::doubleValue).sum();
            bench.report(
                    "Whole bake of " + name + ", against " + LEVELS.size() + " runs of WebAssembly gltfpack and "
                            + mips.size() + " of astcenc",
                    ours,
                    webAssembly + textures,
                    "s",
                    Goal.ratioAtMost(Objects.requireNonNull(TARGETS.get(name))));
            bench.report("The same with native gltfpack", ours, compiled + textures, "s", Goal.NONE);
        }
    }

    /** The seconds of each run. Only the textures that the baker keeps, so astcenc is charged for none that we drop. */
    private static List<Double> astcenc(Path model, Bench bench) throws IOException, InterruptedException {
        List<Double> seconds = new ArrayList<>();
        Set<String> done = new HashSet<>();
        for (TextureJob job : SourceTextures.of(model, bench)) {
            if (!done.add(job.image().contentKey())) {
                continue;
            }
            Pixels level = job.image().decode();
            for (int left = TextureFormat.levelCount(level.width(), level.height()); left > 0; left--) {
                Path png = Files.write(bench.scratch("level.png"), Png.encode(level));
                seconds.add(AstcencCommand.command(png, job.role(), bench.scratch("level.astc"))
                        .run()
                        .seconds());
                level = Halver.halve(level, job.role());
            }
        }
        return seconds;
    }
}
