package dev.cloudbaker.cli.godot;

import static dev.cloudbaker.cli.godot.GodotPlays.play;
import static dev.cloudbaker.cli.godot.GodotPlays.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays the demo's song from start to end, with a stage, an avatar, a skin and particles, on every renderer. */
class WholeSongTest {
    /** Steps of 0.4 s. Sparks, which show for the shortest time, last 0.45 s, so everything is drawn. */
    private static final int SPEED = 24;

    @TempDir
    Path folder;

    @BeforeAll
    static void requireGodot() {
        Godot.require();
    }

    /**
     * The rig adds lights and morph targets, and makes a software driver compile four times as much, so only {@code
     * -Dtests.rig=true} adds it.
     */
    @ParameterizedTest
    @CsvSource({
        "gl_compatibility, 1",
        "gl_compatibility, 2",
        "mobile, 1",
        "mobile, 2",
        "forward_plus, 1",
        "forward_plus, 2"
    })
    void itCompilesNothingUnlessItIsNotWarmed(String renderer, int eyes) throws IOException, InterruptedException {
        List<Path> packs = GodotPacks.of("pc", "night-drive", "neon-causeway", "beat-bot", "prism", "rig")
                .subList(0, Boolean.getBoolean("tests.rig") ? 5 : 4);
        JsonNode chart = Json.MAPPER
                .<JsonNode>valueToTree(Pack.open(packs.get(0)).manifest())
                .at("/song/charts")
                .valueStream()
                .filter(each -> each.get("difficulty").asText().equals("Expert"))
                .findFirst()
                .orElseThrow();
        String flags = "--size 64x36 --difficulty Expert --budget first-uses=0 --renderer " + renderer
                + (eyes == 2 ? " --stereo" : "");
        Path json = folder.resolve("run.json");

        play(packs, flags + " --speed " + SPEED + " --json", json).clean();

        JsonNode warm = read(json);
        assertThat(warm.get("firstUses").asText()).isEqualTo("0");
        assertThat(warm.get("hits").asInt())
                .isEqualTo(chart.get("notes").asInt() + chart.get("links").asInt());
        assertThat(warm.at("/pools/obstacle/peak").asInt()).isPositive();
        assertThat(warm.at("/setup/eyes").asInt()).isEqualTo(eyes);
        assertThat(warm.at("/setup/renderer").asText()).contains(renderer);

        Godot.Run cold = play(packs, flags + " --start 11.9 --frames 1 --no-prewarm --json", json);

        assertThat(cold.exit()).as(cold.output()).isOne();
        assertThat(read(json).at("/firstUsesByKind/compile").asInt()).isPositive();
        System.out.printf(
                "%s, %d eyes: %s hits in %s frames; %s first uses in the first frame without a warm-up%n",
                renderer, eyes, warm.get("hits"), warm.get("frames"), read(json).get("firstUses"));
    }

    @Test
    void aSkinWithJointsCompilesNothingEither() throws IOException, InterruptedException {
        play(
                        GodotPacks.of("pc", "night-drive", "rig-skin"),
                        "--size 64x36 --budget first-uses=0 --renderer gl_compatibility --speed " + SPEED)
                .clean();
    }
}
