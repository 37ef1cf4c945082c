package dev.cloudbaker.benchmarks;

import java.io.IOException;
import java.util.regex.Pattern;

/** Cold bakes of a generated scene at the usual size and at ten times that, with the heap that the service allows. */
final class ScaleRow implements Row {
    private static final String AS_THE_SERVICE = "-XX:+UseSerialGC -Xmx3g -Xms64m -XX:-ShrinkHeapInSteps";
    private static final Pattern AFTER_FULL_COLLECTION = Pattern.compile("Pause Full.*->(\\d+)M");

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        Command.Run usual = bake(GeneratedScene.USUAL, bench);
        Command.Run large = bake(GeneratedScene.TEN_TIMES, bench);
        Command.Run fewTextures = bake(
                new GeneratedScene(
                        GeneratedScene.TEN_TIMES.nodes(),
                        GeneratedScene.USUAL.textures(),
                        GeneratedScene.USUAL.textureSide()),
                bench);
        bench.report(
                "2 million triangles, 20,000 nodes and 60 2K textures, against a tenth",
                large.seconds(),
                usual.seconds(),
                "s",
                Goal.ratioAtMost(12));
        bench.report("Its peak memory", large.peakMebibytes(), usual.peakMebibytes(), "MiB", Goal.atMost(4096));
        bench.report(
                "Its peak memory, against the same with 6 textures",
                large.peakMebibytes(),
                fewTextures.peakMebibytes(),
                "MiB",
                Goal.ratioAtMost(1.1));
        bench.report(
                "Its live heap, against the same", liveMebibytes(large), liveMebibytes(fewTextures), "MiB", Goal.NONE);
    }

    /** The most that a full collection left. The collector lets a heap grow to 2.5 times that, or to its limit. */
    private static double liveMebibytes(Command.Run run) {
        return AFTER_FULL_COLLECTION
                .matcher(run.output())
                .results()
                .mapToDouble(collection -> Double.parseDouble(collection.group(1)))
                .max()
                .orElse(Double.NaN);
    }

    private static Command.Run bake(GeneratedScene scene, Bench bench) throws IOException, InterruptedException {
        return scene.bake(bench)
                .environment("JAVA_OPTS", AS_THE_SERVICE + " -Xlog:gc")
                .run();
    }
}
