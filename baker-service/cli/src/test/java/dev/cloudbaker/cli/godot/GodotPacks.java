package dev.cloudbaker.cli.godot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.cli.Outcome;
import dev.cloudbaker.cli.ShowMods;
import dev.cloudbaker.cli.TestFork;
import dev.cloudbaker.cli.demo.DemoMods;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The packs that the add-on's tests play. They are baked once in a JVM, and stay for {@code scripts/godot-test}. */
final class GodotPacks {
    private static final Path FOLDER = TestFork.folder("godot-packs");
    private static boolean baked;

    private GodotPacks() {}

    /** The folder that holds {@code NAME/pc.pck} and {@code NAME/mobile.pck} for each. */
    static synchronized Path folder() throws IOException {
        if (!baked) {
            Path uploads = FOLDER.resolve("uploads");
            DemoMods.write(uploads);

            for (String mod : new String[] {"neon-causeway", "beat-bot", "prism", "night-drive"}) {
                bake(uploads.resolve(mod + ".zip"), FOLDER.resolve(mod), "--profile", "godot-4.6");
            }
            bake(uploads.resolve("prism.zip"), FOLDER.resolve("prism-6x6"), "--platform", "mobile");
            Path rig = GodotRig.write(uploads.resolve("rig"));
            bake(rig, FOLDER.resolve("rig"), "--platform", "pc", "--type", "cosmetic");
            bake(rig, FOLDER.resolve("rig-skin"), "--platform", "pc", "--type", "skin");
            Path shows = ShowMods.write(uploads);
            ShowMods.NAMES.forEach(mod -> bake(shows.resolve(mod), FOLDER.resolve(mod), "--platform", "pc"));
            baked = true;
        }
        return FOLDER;
    }

    /** The packs of some of those mods, for one platform. */
    static List<Path> of(String platform, String... mods) throws IOException {
        Path folder = folder();
        return Stream.of(mods)
                .map(mod -> folder.resolve(mod).resolve(platform + ".pck"))
                .toList();
    }

    static void bake(Path upload, Path out, Object... flags) {
        Outcome outcome = Outcome.of(Stream.concat(Stream.of("bake", upload, "--out", out), Stream.of(flags))
                .toArray());
        assertThat(outcome.exit()).as(outcome.err()).isIn(0, 1);
    }
}
