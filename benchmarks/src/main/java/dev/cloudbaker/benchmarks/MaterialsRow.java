package dev.cloudbaker.benchmarks;

import java.io.IOException;

/** Cold bakes of a generated scene in which every tile has a material and a small texture of its own. */
final class MaterialsRow implements Row {
    private static final int SIDE = 64;

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        Command.Run few = new GeneratedScene(500, 500, SIDE).bake(bench).run();
        Command.Run many = new GeneratedScene(2_000, 2_000, SIDE).bake(bench).run();
        bench.report(
                "2,000 textured materials, against 500", many.seconds(), few.seconds(), "s", Goal.ratioAtMost(4.4));
    }
}
