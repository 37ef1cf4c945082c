package dev.cloudbaker.pipeline.staging;

import static dev.cloudbaker.pack.manifest.Show.Response.GLOW;
import static dev.cloudbaker.pack.manifest.Show.Response.LAMP;
import static dev.cloudbaker.pack.manifest.Show.Response.PAINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.read.intake.Upload;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.ShowLink;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.scene.Vertices;
import dev.cloudbaker.pipeline.steering.Steering;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChannelsTest {
    private static final Primitive STEEL =
            Primitive.of(Vertices.of(0, 0, 0, 1, 0, 0, 0, 1, 0), new int[] {0, 1, 2}, Material.DEFAULT);
    private static final Primitive NEON =
            STEEL.withMaterial(Material.DEFAULT.withFactors(new Factors(Colour.BLACK, 0, 1, Colour.WHITE, 1, 1)));

    @TempDir
    Path folder;

    private final Notes notes = new Notes();

    @Test
    void onlyWhatGlowsJoinsAChannelUnlessNothingDoes() throws IOException {
        Channels marked = mark(
                ModType.ENVIRONMENT,
                "{'nodes': {'A*': {'channel': 'Left Lasers'}, 'B': {'channel': 'center'}}}",
                node("A1", STEEL, NEON),
                node("A2", STEEL),
                node("B", STEEL),
                node("C", NEON));
        assertThat(marked.show().channels()).containsExactly("left-lasers", "centre");
        assertThat(responsesOf(marked)).containsExactly(GLOW, GLOW, GLOW, LAMP, GLOW);
        assertThat(channelsOf(marked)).containsExactly(0, 1, 0, 2, 0);
        assertThat(notes.list()).anyMatch(note -> note.contains("Nothing glows in these") && note.contains("A2"));
    }

    @Test
    void aDarkPartThatIsNamedByItselfJoinsItsChannel() throws IOException {
        Channels marked = mark(
                ModType.SKIN,
                "{'nodes': {'Hilt': {'channel': 'hand'}, 'Blade': {'channel': 'hand'}}}",
                node("Hilt", STEEL),
                node("Blade", STEEL, NEON));
        assertThat(channelsOf(marked)).containsExactly(1, 0, 1);
        assertThat(responsesOf(marked)).containsExactly(PAINT, GLOW, GLOW);
    }

    @Test
    void aDarkPartLightsUpBesideOneThatAnEmissiveImageMasks() throws IOException {
        Primitive masked = NEON.withMaterial(
                NEON.material().withTextures(Map.of(TextureSlot.EMISSIVE, Texture.of(Shapes.gradient("mask", 4, 0)))));

        Channels marked = mark(
                ModType.ENVIRONMENT,
                "{'nodes': {'Lamp': {'channel': 'back'}, 'Screen': {'channel': 'back'}}}",
                node("Lamp", STEEL),
                node("Screen", masked));

        assertThat(channelsOf(marked)).containsExactly(1, 1);
        assertThat(responsesOf(marked)).containsExactly(LAMP, GLOW);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "ENVIRONMENT | {'nodes': {'A_LOD0': {'channel': 'ring'}}} | 1, 1, 1",
                "ENVIRONMENT | {'nodes': {'A_LOD0': {'channel': 'ring'}, 'A_LOD2': {'channel': ''}}} | 1, 1, 0",
                "SKIN | {'slots': {'hand': 'A_LOD0'}} | 1, 1, 1"
            })
    void coarserLevelsAreOnTheChannelOfTheFinest(ModType type, String spec, String expected) throws IOException {
        assertThat(channelsOf(mark(type, spec, node("A_LOD1", NEON), node("A_LOD0", NEON), node("A_LOD2", NEON))))
                .hasToString("[" + expected + "]");
    }

    @Test
    void channelsPastTheLimitAreNotedAndTheStandardOnesKept() throws IOException {
        Node[] nodes = IntStream.range(0, 40).mapToObj(i -> node("N" + i, NEON)).toArray(Node[]::new);
        Channels marked = mark(
                ModType.ENVIRONMENT,
                IntStream.range(0, 40)
                        .mapToObj(i -> "'N" + i + "': {'channel': '" + (i == 39 ? "ring" : "a" + i) + "'}")
                        .collect(Collectors.joining(",", "{'nodes': {", "}}")),
                nodes);
        assertThat(marked.show().channels()).hasSize(Show.MOST).startsWith("ring");
        assertThat(String.join("\n", notes.list())).contains("at most 31 channels", "only a game's own code");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{} | 0, 1, 1",
                "{'slots': {'hand': 'A'}} | 0, 1, 0",
                "{'slots': {'left-hand': 'A'}} | 0, 0, 0",
                "{'nodes': {'A': {'channel': ''}}} | 0, 0, 1",
                "{'nodes': {'A': {'channel': 'hand'}}} | 0, 1, 0"
            })
    void whatBothHandsHoldTakesTheirColourUnlessItsCreatorSaysOtherwise(String spec, String expected)
            throws IOException {
        assertThat(channelsOf(mark(ModType.SKIN, spec, node("A", STEEL, NEON), node("B", NEON))))
                .hasToString("[" + expected + "]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{'slots': {'arrow': 'A'}} | no target apart from it",
                "{'slots': {'arrow': 'A', 'target': 'A'}} | no target apart from it",
                "{'slots': {'target': 'A'}, 'effects': [{'node': 'A'}]} | which no hand holds",
                "{'effects': [{'node': 'Tip'}]} | has no such node",
                "{'effects': [{'on': 'hit', 'count': 7}]} | some would show none",
                "{'effects': [{'node': 'A', 'on': 'hit'}]} | fires where a target is hit"
            })
    void whatCannotWorkIsRefused(String spec, String cause) {
        assertThatThrownBy(() -> mark(ModType.SKIN, spec, node("A", NEON)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    private Channels mark(ModType type, String json, Node... nodes) throws IOException {
        try (Upload upload = Upload.open(
                Files.writeString(folder.resolve("mod.json"), json.replace('\'', '"'))
                        .getParent(),
                folder,
                Profiles.defaults().limits(),
                notes)) {
            Steering steering = Steering.of(Scene.of(List.of(nodes)), List.of(), upload.spec(), "", notes);
            ResolvedSpec spec = ResolvedSpec.of(type, upload.spec(), steering, name -> null, Profiles.defaults());
            return Channels.mark(steering, spec, Show.NONE, notes);
        }
    }

    private static Node node(String name, Primitive... primitives) {
        return Node.empty(name, Node.NO_PARENT, Transform.IDENTITY)
                .withDrawing(NodeMesh.of(new Mesh(name, List.of(primitives), List.of())));
    }

    private static List<Show.Response> responsesOf(Channels marked) {
        return marked.scene()
                .drawings()
                .flatMap(drawing -> drawing.mesh().primitives().stream())
                .map(primitive -> ShowLink.responseOf(primitive.vertices(), 0))
                .toList();
    }

    private static List<Integer> channelsOf(Channels marked) {
        return marked.scene()
                .drawings()
                .flatMap(drawing -> drawing.mesh().primitives().stream())
                .map(primitive -> ShowLink.CHANNEL.of(primitive.vertices(), 0))
                .toList();
    }
}
