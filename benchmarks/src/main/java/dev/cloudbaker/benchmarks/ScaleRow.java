package dev.cloudbaker.benchmarks;

import java.io.IOException;

/** Cold bakes of a generated scene at the usual size and at ten times that, with the heap that the service allows. */
final class ScaleRow implements Row {
    private static final String AS_THE_SERVICE = "-XX:+UseSerialGC -Xmx3g";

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
    }

    private static Command.Run bake(GeneratedScene scene, Bench bench) throws IOException, InterruptedException {
        return scene.bake(bench).environment("JAVA_OPTS", AS_THE_SERVICE).run();
    }
}
