package dev.cloudbaker.pipeline.staging;

import dev.cloudbaker.pack.chart.LightShow;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.scene.LodGroup;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.ShowLink;
import dev.cloudbaker.pipeline.steering.Steering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts vertices on their channels.
 *
 * @param scene the source, with its nodes' indices unchanged
 * @param show with the channels' names, the standard ones first
 */
public record Channels(Scene scene, Show show) {
    private static final List<String> HANDS = List.of(Show.LEFT_HAND, Show.RIGHT_HAND, Show.HAND);
    private static final List<String> STANDARD =
            Stream.concat(LightShow.CHANNELS.stream(), HANDS.stream()).toList();

    private record Use(Mesh mesh, String channel, boolean onlyGlowing) {}

    /** {@code animations} are those of the model's materials. */
    public static Channels mark(Steering steering, ResolvedSpec spec, Show animations, Notes notes) {
        Scene source = steering.allLevels();
        List<String> ofNodes = channelsOfNodes(source, steering.lodGroups(), spec, notes);
        Set<Integer> glowingParts = new HashSet<>();
        Map<String, Boolean> glowing = new HashMap<>();
        for (int node = 0; node < ofNodes.size(); node++) {
            NodeMesh drawing = source.nodes().get(node).drawing();
            if (drawing != null && !ofNodes.get(node).isEmpty()) {
                List<Primitive> primitives = drawing.mesh().primitives();
                boolean glows = primitives.stream().anyMatch(Channels::glows);
                glowing.merge(ofNodes.get(node), glows, Boolean::logicalOr);
                if (glows) {
                    glowingParts.add(steering.namedParts().get(node));
                }
            }
        }
        List<String> names = glowing.keySet().stream()
                .sorted(Comparator.comparing(
                                (String name) -> STANDARD.contains(name) ? STANDARD.indexOf(name) : STANDARD.size())
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        note(names, notes);
        List<String> kept = names.stream().limit(Show.MOST).toList();

        Map<Use, Mesh> marked = new HashMap<>();
        List<Node> nodes = new ArrayList<>();
        for (Node node : source.nodes()) {
            String channel = ofNodes.get(nodes.size());
            NodeMesh drawing = node.drawing();
            if (drawing == null || !kept.contains(channel)) {
                nodes.add(node);
                continue;
            }
            // A ring's steel frame must not light up with its neon tube, but a dark part that is named by itself is
            // meant.
            int part = steering.namedParts().get(nodes.size());
            boolean onlyGlowing =
                    glowing.getOrDefault(channel, false) && (part == Steering.NO_PART || glowingParts.contains(part));
            if (onlyGlowing
                    && spec.node(nodes.size()).channel() != null
                    && drawing.mesh().primitives().stream().noneMatch(Channels::glows)) {
                notes.add(
                        "Nothing glows in these, so they keep their own colours while the rest of their channel changes",
                        node.label());
            }
            Mesh mesh = marked.computeIfAbsent(
                    new Use(drawing.mesh(), channel, onlyGlowing),
                    use -> use.mesh.withPrimitives(use.mesh.primitives().stream()
                            .map(primitive -> use.onlyGlowing && !glows(primitive)
                                    ? primitive
                                    : ShowLink.onChannel(primitive, kept.indexOf(channel) + 1, responseOf(use)))
                            .toList()));
            nodes.add(node.withDrawing(drawing.withMesh(mesh)));
        }
        boolean replacesTrack = spec.show().replacesTrack() && spec.type() == ModType.ENVIRONMENT;
        if (spec.show().replacesTrack() && !replacesTrack) {
            notes.add("Only an environment can replace the track, so \"replacesTrack\" was ignored.");
        }
        return new Channels(
                new Scene(nodes, source.animations(), source.avatar()),
                new Show(kept, animations.colours(), animations.scrolls(), replacesTrack));
    }

    /** Empty for none. Unless the creator has put some of it on the hand's channel, all that both hands hold is. */
    private static List<String> channelsOfNodes(Scene source, List<LodGroup> groups, ResolvedSpec spec, Notes notes) {
        List<String> channels =
                new ArrayList<>(IntStream.range(0, source.nodes().size())
                        .mapToObj(node ->
                                spelt(Objects.requireNonNullElse(spec.node(node).channel(), "")))
                        .toList());
        Integer hand = spec.slots().get(SkinSlot.HAND);
        if (spec.type() == ModType.SKIN && (hand != null || spec.slots().isEmpty())) {
            List<Integer> held = IntStream.range(0, channels.size())
                    .filter(hand == null ? node -> true : withItsLevels(source, groups, hand))
                    .boxed()
                    .toList();
            if (held.stream().map(channels::get).noneMatch(Show.HAND::equals)) {
                List<Integer> unstated = held.stream()
                        .filter(node -> spec.node(node).channel() == null)
                        .toList();
                unstated.forEach(node -> channels.set(node, Show.HAND));
                if (!unstated.isEmpty()) {
                    notes.add(
                            "What is held takes each hand's colour where it glows, or all over if nothing does. To keep its own colours, give it the channel \"\".");
                }
            }
        }
        return channels;
    }

    /** What lies at or below a node, or any coarser level of it. */
    private static IntPredicate withItsLevels(Scene source, List<LodGroup> groups, int top) {
        return groups.stream()
                .filter(group -> group.roots().get(0) == top)
                .flatMap(group -> group.roots().stream())
                .map(root -> ResolvedSpec.under(source, root))
                .reduce(ResolvedSpec.under(source, top), IntPredicate::or);
    }

    /** A standard name in any case, with spaces or underscores, is that name. */
    private static String spelt(String typed) {
        String plain =
                typed.strip().toLowerCase(Locale.ROOT).replaceAll("[ _]+", "-").replace("center", "centre");
        return STANDARD.contains(plain) ? plain : typed.strip();
    }

    private static void note(List<String> names, Notes notes) {
        for (int i = 0; i < names.size(); i++) {
            notes.add(
                    i >= Show.MOST
                            ? "A mod has at most " + Show.MOST + " channels, so these stay as they were made"
                            : STANDARD.contains(names.get(i))
                                    ? "The song sets the colour and brightness of these channels"
                                    : "These channels are none of " + String.join(", ", STANDARD)
                                            + ", so only a game's own code sets them",
                    names.get(i));
        }
    }

    /** A hand's colour is paint. Any other channel is a light, which would not show on a dark surface without emission. */
    private static Show.Response responseOf(Use use) {
        if (use.onlyGlowing) {
            return Show.Response.GLOW;
        }
        return HANDS.contains(use.channel) ? Show.Response.PAINT : Show.Response.LAMP;
    }

    private static boolean glows(Primitive primitive) {
        return primitive.material().surface().unlit()
                || primitive.material().factors().emissive().peak() > 0;
    }
}
