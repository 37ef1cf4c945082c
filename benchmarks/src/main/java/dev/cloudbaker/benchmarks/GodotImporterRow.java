package dev.cloudbaker.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A cold bake for both platforms against Godot's editor importing the same folder without a display: LODs, and every
 * image as ASTC and BPTC with mips. Godot's start-up is timed on the empty project, and taken off.
 */
final class GodotImporterRow implements Row {
    /** "High quality" is what chooses ASTC and BPTC over ETC2 and S3TC. A scene gets LODs by default. */
    private static final String PROJECT = """
            config_version=5

            [importer_defaults]
            texture={"compress/mode": 2, "compress/high_quality": true, "mipmaps/generate": true}

            [rendering]
            textures/vram_compression/import_s3tc_bptc=true
            textures/vram_compression/import_etc2_astc=true
            """;

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        Path project = Files.createDirectories(bench.scratch("project"));
        Files.writeString(project.resolve("project.godot"), PROJECT);
        // The first run may unpack Godot, and sets the project up.
        bench.script("godot").with("--path", project, "--version").run();
        Command importing = bench.script("godot").with("--path", project, "--headless", "--import");
        Command.Run startUp = importing.run();
        for (String name : WholeBakeRow.MODELS) {
            Path model = bench.corpus("models/" + name);
            Command.Run ours =
                    bench.bake(model, bench.scratch(name), "--no-cache").run();
            Path copy = Bench.copy(model, project.resolve(name));
            Command.Run godot = importing.run();
            requireImported(copy, project);
            bench.report(
                    "Whole bake of " + name + ", against Godot's importer",
                    ours.seconds(),
                    godot.seconds() - startUp.seconds(),
                    "s",
                    Goal.NONE);
            bench.report(
                    "The same in CPU time",
                    ours.cpuSeconds(),
                    godot.cpuSeconds() - startUp.cpuSeconds(),
                    "s",
                    Goal.NONE);
        }
    }

    /** Godot exits with 0 whatever it made. */
    private static void requireImported(Path model, Path project) throws IOException {
        for (Path source : Bench.files(model, ".*\\.(png|jpg|gltf)")) {
            String name = source.getFileName().toString();
            for (String kind :
                    name.endsWith(".gltf") ? new String[] {"scn"} : new String[] {"astc.ctex", "bptc.ctex"}) {
                if (Bench.files(project.resolve(".godot/imported"), "\\Q" + name + "\\E-\\w+\\." + kind)
                        .isEmpty()) {
                    throw new IOException("Godot made no " + kind + " of " + source);
                }
            }
        }
    }
}
