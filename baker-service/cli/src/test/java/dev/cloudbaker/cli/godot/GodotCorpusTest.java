package dev.cloudbaker.cli.godot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.Outcome;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.testing.Corpus;
import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Draws every model of the corpus in one run of Godot. {@code -Dtests.renderer} chooses another renderer. */
class GodotCorpusTest {
    private static final String RENDERER = System.getProperty("tests.renderer", "gl_compatibility");
    private static final Path OUT = Prerequisites.root().resolve("baker-service/cli/target/godot-corpus");
    private static final String SIZE = "256x192";
    private static final double SECONDS = 0.5;

    /** The two clients light metal a little differently. docs/performance.md has the figures. */
    private static final double MOST_MEAN_DIFFERENCE = 20;

    private static final double MOST_TILE_DIFFERENCE = 60;

    /** The add-on keeps a toon mod's styles in a texture of their own, at 96 bytes each. */
    private static final long MOST_TABLE_BYTES = 2048;

    private static final Map<String, Path> PACKS = new LinkedHashMap<>();

    @BeforeAll
    static void drawAll() throws IOException, InterruptedException {
        Godot.require();
        List<Object> arguments = new ArrayList<>(List.of("--xvfb", "--disable-vsync", "--rendering-method", RENDERER));
        arguments.addAll(List.of("--resolution", SIZE, "--script", "tests/survey.gd"));
        arguments.addAll(List.of("--", Files.createDirectories(OUT), SECONDS));
        for (Map<String, String> row : Corpus.table("models.tsv")) {
            String model = row.get("name");
            PACKS.put(model, packOf(model, row.get("type")));
            arguments.addAll(List.of(model, PACKS.get(model)));
        }
        Godot.script("godot", arguments.toArray()).clean();
    }

    static Set<String> models() {
        return PACKS.keySet();
    }

    @ParameterizedTest
    @MethodSource("models")
    void theEnginesOwnCountsEqualTheReport(String model) throws IOException {
        JsonNode report = Json.MAPPER
                .readTree(PACKS.get(model).resolveSibling("report.json").toFile())
                .at("/platforms/pc");
        JsonNode counted = Json.MAPPER.readTree(OUT.resolve(model + ".json").toFile());
        assertThat(counted.get("drawCalls")).isEqualTo(report.get("drawCalls"));
        assertThat(counted.get("triangles")).isEqualTo(report.get("triangles"));
        // Vulkan counts what its allocator rounds a texture up to.
        if (RENDERER.equals("gl_compatibility")) {
            assertThat(counted.get("textureBytes").asLong()
                            - report.get("textureBytes").asLong())
                    .isBetween(0L, MOST_TABLE_BYTES);
        }
    }

    @ParameterizedTest
    @MethodSource("models")
    void itLooksAsItDoesInBakerPlay(String model) throws IOException {
        Path java = OUT.resolve(model + "-java.png");
        Outcome played = Outcome.of(
                "play",
                PACKS.get(model),
                "--headless",
                "--view",
                "overview",
                "--no-prewarm",
                "--size",
                SIZE,
                "--start",
                SECONDS,
                "--frames",
                1,
                "--screenshot",
                java);
        assertThat(played.exit()).as(played.err()).isZero();
        PictureDifference difference = PictureDifference.of(java, OUT.resolve(model + ".png"));
        assertThat(difference.mean()).isLessThan(MOST_MEAN_DIFFERENCE);
        assertThat(difference.worstTile()).isLessThan(MOST_TILE_DIFFERENCE);
    }

    /** The pipeline's own corpus test leaves its bakes behind. Without them, a model is baked here. */
    private static Path packOf(String model, String type) {
        Path left = Prerequisites.root().resolve("baker-service/pipeline/target/corpus/" + model + "/pc.pck");
        if (Files.exists(left)) {
            return left;
        }
        GodotPacks.bake(Corpus.path("models/" + model), OUT.resolve(model), "--type", type, "--platform", "pc");
        return OUT.resolve(model).resolve("pc.pck");
    }
}
