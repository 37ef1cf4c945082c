package dev.cloudbaker.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The Godot add-on's loading and its frame, each timed inside the engine by a script in runtime-loader/godot/benchmarks. */
final class GodotRow implements Row {
    private static final double FRAME_MICROS = 1e6 / 90;

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        for (String name : List.of("prop-ship", "prop-toy-car", "env-city")) {
            Path source = bench.corpus("models/" + name);
            String type = name.startsWith("env") ? "environment" : "cosmetic";
            bench.bake(source, bench.scratch(name), "--platform", "pc", "--type", type)
                    .run();
            Command.Run load = script(bench, "load.gd")
                    .with(
                            bench.scratch(name + "/pc.pck"),
                            Bench.files(source, ".*\\.gltf").get(0))
                    .run();
            bench.report(
                    "Godot: " + name + " ready to draw, against `GLTFDocument`",
                    load.number("pack ([\\d.]+) ms"),
                    load.number("source ([\\d.]+) ms"),
                    "ms",
                    Goal.ratioAtMost(0.33));
            bench.report(
                    "Godot: the same with every SHA-256 checked",
                    load.number("verified ([\\d.]+) ms"),
                    load.number("source ([\\d.]+) ms"),
                    "ms",
                    Goal.NONE);
        }

        bench.bake(FrameRow.denseMap(bench), bench.scratch("song"), "--platform", "pc")
                .run();
        Command.Run frame = script(bench, "frame.gd")
                .with("Expert", bench.scratch("song/pc.pck"), bench.scratch("env-city/pc.pck"))
                .run();
        bench.report(
                "Godot: script time in a frame, mean, against a frame at 90 Hz",
                frame.number("mean ([\\d.]+) us"),
                FRAME_MICROS,
                "µs",
                Goal.ratioAtMost(0.05));
        bench.report(
                "Godot: the same at the 99th percentile", frame.number("p99 (\\d+) us"), FRAME_MICROS, "µs", Goal.NONE);
    }

    private static Command script(Bench bench, String name) {
        return bench.script("godot")
                .with("--xvfb", "--disable-vsync", "--rendering-method", "gl_compatibility", "--resolution", "64x36")
                .with("--script", "benchmarks/" + name, "--");
    }
}
