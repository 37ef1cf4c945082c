package dev.cloudbaker.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A cold bake after each of a creator's edits, with the cache that the bakes before it left, against the first. */
final class CacheRow implements Row {
    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        Path out = bench.scratch("baked");
        for (EditedMod mod : EditedMod.all(bench)) {
            double first = bench.bake(mod.folder(), out).run().seconds();
            for (EditedMod.Edit edit : mod.edits()) {
                List<String> before = Bench.packHashes(out);
                edit.save();
                double again = bench.bake(mod.folder(), out).run().seconds();
                if (Bench.packHashes(out).equals(before)) {
                    throw new IOException("the packs of " + mod.name() + " are the same with " + edit.what());
                }
                bench.report(
                        "Cache: " + mod.name() + " with " + edit.what() + ", against its first bake",
                        again,
                        first,
                        "s",
                        Goal.ratioAtMost(0.2));
            }
            Path uncached = bench.scratch("uncached");
            bench.bake(mod.folder(), uncached, "--no-cache").run();
            if (!Bench.packHashes(out).equals(Bench.packHashes(uncached))) {
                throw new IOException("the cache changed the packs of " + mod.name());
            }
        }
    }
}
