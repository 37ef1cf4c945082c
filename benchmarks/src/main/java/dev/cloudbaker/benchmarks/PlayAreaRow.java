package dev.cloudbaker.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.nio.file.Path;

/** Environments baked for the play area, against the same in release 0.1.0, which kept them whole. */
final class PlayAreaRow implements Row {
    private record Baked(double seconds, JsonNode mobile) {}

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        compare("env-apartment", bench.corpus("models/env-apartment"), 25_000, bench);
        compare("env-dungeon-composed", bench.corpus("models/env-dungeon-composed"), 25_000, bench);
        compare("Generated interior", GeneratedInterior.write(bench.scratch("interior")), 50_000, bench);
    }

    private static void compare(String name, Path model, int mostTriangles, Bench bench)
            throws IOException, InterruptedException {
        Baked ours = bake(bench.baker(), model, bench.scratch("baked"));
        Baked whole = bake(Bench.program("RELEASED_BAKER"), model, bench.scratch("released"));
        bench.report(
                name + ": triangles on mobile",
                ours.mobile().path("triangles").asDouble(),
                whole.mobile().path("triangles").asDouble(),
                "",
                Goal.atMost(mostTriangles));
        bench.report(
                "Its texture memory",
                ours.mobile().path("textureBytes").asDouble() / 1024,
                whole.mobile().path("textureBytes").asDouble() / 1024,
                "KiB",
                Goal.NONE);
        bench.report(
                "Its whole bake, against release 0.1.0", ours.seconds(), whole.seconds(), "s", Goal.ratioAtMost(1.5));
    }

    private static Baked bake(Command baker, Path model, Path out) throws IOException, InterruptedException {
        double seconds = baker.with("bake", model, "--out", out, "--no-cache", "--type", "environment")
                .allowingExit(1)
                .run()
                .seconds();
        return new Baked(
                seconds,
                Json.MAPPER.readTree(out.resolve("report.json").toFile()).at("/platforms/mobile"));
    }
}
