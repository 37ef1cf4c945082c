package dev.cloudbaker.benchmarks;

import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Png;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Sampler;
import dev.cloudbaker.pipeline.texture.TextureBaker;
import dev.cloudbaker.pipeline.texture.TextureJob;
import dev.cloudbaker.pipeline.texture.TextureTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The texture stage, from PNG to both platforms' files, on two threads against one. Each count gets its own warm JVM. */
final class ThreadsRow implements Row {
    private static final int LARGE = 2048;
    private static final int SMALL = 256;

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        List<Pixels> sources = bench.textures();
        Path large = Files.createDirectory(bench.scratch("large"));
        Path small = Files.createDirectory(bench.scratch("small"));
        Files.write(large.resolve("0.png"), Png.encode(Collage.of(sources, LARGE, 0)));
        for (int number = 0; number < LARGE * LARGE / (SMALL * SMALL); number++) {
            Files.write(small.resolve(number + ".png"), Png.encode(Collage.of(sources, SMALL, number)));
        }
        Command.Run one = inOwnJvm(1, large, small);
        Command.Run two = inOwnJvm(2, large, small);
        for (String kind : List.of("large", "small")) {
            String pattern = kind + " (\\S+)";
            double megapixels = LARGE * LARGE / 1e6;
            bench.report(
                    "Two threads against one, on "
                            + (kind.equals("large") ? "one 2048² texture" : "64 textures of 256²"),
                    megapixels / two.number(pattern),
                    megapixels / one.number(pattern),
                    "Mpix/s",
                    Goal.ratioAtLeast(1.8));
        }
    }

    /** Prints each folder's name, and the seconds that its images take. */
    public static void main(String[] folders) throws IOException {
        for (String name : folders) {
            Path folder = Path.of(name);
            List<TextureJob> jobs = new ArrayList<>();
            for (Path file : Bench.files(folder, ".*\\.png")) {
                jobs.add(forBothPlatforms(file));
            }
            System.out.println(folder.getFileName() + " "
                    + Stopwatch.best(4, () -> new TextureBaker(BakeCache.NONE).bake(jobs, share -> {})));
        }
    }

    /** A job whose files go beside its image. */
    static TextureJob forBothPlatforms(Path file) throws IOException {
        Image image = Bench.image(file);
        List<TextureTarget> targets = Stream.of(TextureFormat.ASTC_6X6, TextureFormat.BC7)
                .map(format -> new TextureTarget(
                        image.width(),
                        image.height(),
                        format,
                        TextureQuality.NORMAL,
                        Path.of(file + "." + format.id())))
                .toList();
        return new TextureJob(
                image, ImageRole.COLOUR, RenderState.AlphaMode.OPAQUE, 0.5f, Sampler.DEFAULT, List.of(), targets);
    }

    private static Command.Run inOwnJvm(int threads, Path large, Path small) throws IOException, InterruptedException {
        // The calling thread works too.
        String pool = "-Djava.util.concurrent.ForkJoinPool.common.parallelism=" + (threads - 1);
        return Command.java(pool, "-XX:+UseSerialGC", ThreadsRow.class.getName(), large, small)
                .run();
    }
}
