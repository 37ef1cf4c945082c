package dev.cloudbaker.pipeline.steering;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.chart.LightShow;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.read.intake.ImageSettings;
import dev.cloudbaker.pipeline.read.intake.ModSpec;
import dev.cloudbaker.pipeline.read.intake.NodeSettings;
import dev.cloudbaker.pipeline.scene.LodGroup;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Texture;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model as its creator steers it. Nodes keep their indices.
 *
 * @param allLevels without what is dropped, and with the creator's coarser levels still drawn
 * @param nodes each node's settings, with those that it inherits
 * @param namedParts for each node, the one that was put on its channel by a whole name or a custom property, or {@link #NO_PART}
 * @param images by content key
 */
public record Steering(
        Scene allLevels,
        List<LodGroup> lodGroups,
        List<NodeSettings> nodes,
        List<Integer> namedParts,
        Map<String, ImageSettings> images) {
    public static final int NO_PART = -1;

    /** {@code mod.json} wins over a node's custom properties, those over its name, and all over the nodes above it. */
    public static Steering of(Scene source, List<LodGroup> lodGroups, ModSpec spec, String fileName, Notes notes) {
        NameLookup names =
                new NameLookup("node", source.nodes().stream().map(Node::name).toList());
        Map<Integer, NodeSettings> stated = names.settings(spec.nodes(), "nodes", node -> node, NodeSettings::over);
        BitSet named = new BitSet();
        spec.nodes().forEach((name, said) -> {
            if (said.channel() != null && NameLookup.isWhole(name)) {
                names.find(name, "nodes").forEach(named::set);
            }
        });
        List<NodeSettings> owned = new ArrayList<>();
        List<NodeSettings> settings = new ArrayList<>();
        List<Node> nodes = new ArrayList<>();
        for (Node node : source.nodes()) {
            NodeSettings custom = customProperties(node, notes);
            NodeSettings own =
                    stated.getOrDefault(nodes.size(), NodeSettings.UNSTATED).over(custom);
            owned.add(own);
            if (custom.channel() != null && custom.channel().equals(own.channel())) {
                named.set(nodes.size());
            }
            NodeSettings all = own.over(
                            new NodeSettings(null, Conventions.isNotImported(node.name()) ? true : null, null))
                    .over(node.parent() == Node.NO_PARENT ? NodeSettings.UNSTATED : settings.get(node.parent()));
            settings.add(all);
            if (all.isDropped() && (node.drawing() != null || node.light() != null)) {
                notes.add("These nodes are marked to be dropped, and are not drawn", node.label());
                // It keeps its name, as it may be a marker.
                nodes.add(new Node(node.name(), node.parent(), node.local(), null, null, node.extras()));
            } else if (all.drop() == null && node.drawing() != null && Conventions.isHelper(node.name())) {
                notes.add("By their names, these are collision or helper meshes, and are not drawn", node.label());
                nodes.add(node.withDrawing(null));
            } else {
                nodes.add(node);
            }
        }
        Scene scene = source.withNodes(nodes);
        List<LodGroup> groups = Stream.concat(lodGroups.stream(), Conventions.lodGroups(scene, lodGroups).stream())
                .toList();
        if (!source.meshes().isEmpty()
                && LodGroup.finestOnly(scene, groups).meshes().isEmpty()) {
            throw Refusal.bad(
                    fileName,
                    "every mesh is a helper or is marked to be dropped, so nothing would be drawn",
                    "Export the meshes that players should see");
        }
        List<Integer> parts = new ArrayList<>();
        for (int stater : channelStaters(scene, groups, owned)) {
            if (stater != NO_PART) {
                settings.set(
                        parts.size(),
                        new NodeSettings(null, null, owned.get(stater).channel()).over(settings.get(parts.size())));
            }
            parts.add(stater != NO_PART && named.get(stater) ? stater : NO_PART);
        }
        return new Steering(scene, groups, settings, parts, images(source, spec.images()));
    }

    /** For each node, the one that states its channel: itself, its finest level, or one above it. */
    private static int[] channelStaters(Scene scene, List<LodGroup> groups, List<NodeSettings> owned) {
        Map<Integer, Integer> finest = LodGroup.finestRoots(groups);
        int[] staters = new int[owned.size()];
        for (int node = 0; node < staters.length; node++) {
            int nearest = owned.get(node).channel() != null ? node : finest.getOrDefault(node, node);
            int parent = scene.nodes().get(node).parent();
            staters[node] = owned.get(nearest).channel() != null
                    ? nearest
                    : parent == Node.NO_PARENT ? NO_PART : staters[parent];
        }
        return staters;
    }

    public Steering withScene(Scene other) {
        return new Steering(other, lodGroups, nodes, namedParts, images);
    }

    /** What the creator's own viewer would show. */
    public Scene scene() {
        return LodGroup.finestOnly(allLevels, lodGroups);
    }

    private static NodeSettings customProperties(Node node, Notes notes) {
        JsonNode extras = node.extras();
        if (extras == null) {
            return NodeSettings.UNSTATED;
        }
        JsonNode channel = extras.path("channel");
        // The type of the Beat Saber event that the node answers to.
        int lightEvent = extras.path("lightEvent").asInt(-1);
        return new NodeSettings(
                flag(extras, "simplify", node, notes),
                flag(extras, "drop", node, notes),
                channel.isTextual()
                        ? channel.asText().strip()
                        : lightEvent >= 0 && lightEvent < LightShow.CHANNELS.size()
                                ? LightShow.CHANNELS.get(lightEvent)
                                : null);
    }

    /** Tools write a switch as true or false, as 0 or 1, or as text. */
    private static @Nullable Boolean flag(JsonNode extras, String key, Node node, Notes notes) {
        JsonNode value = extras.path(key);
        if (value.isNumber()) {
            return value.asDouble() != 0;
        }
        String text = value.asText().strip().toLowerCase(Locale.ROOT);
        if (text.equals("true") || text.equals("false")) {
            return text.equals("true");
        }
        if (!value.isMissingNode()) {
            notes.add(
                    "The custom property \"" + key + "\" is neither true nor false, and was ignored, on", node.label());
        }
        return null;
    }

    /** An image answers to its path, to its file's name, and to either without its ending. */
    private static Map<String, ImageSettings> images(Scene scene, Map<String, ImageSettings> stated) {
        List<Image> owners = new ArrayList<>();
        List<String> names = new ArrayList<>();
        scene.materials().stream()
                .flatMap(material -> material.textures().values().stream())
                .map(Texture::image)
                .distinct()
                .forEach(image -> {
                    String file = image.name().substring(image.name().lastIndexOf('/') + 1);
                    // A GLB names an image without the ending that its file had.
                    Stream.of(image.name(), file, file.replaceFirst("\\.\\w{3,4}$", ""))
                            .distinct()
                            .forEach(name -> {
                                owners.add(image);
                                names.add(name);
                            });
                });
        Map<String, ImageSettings> typed = new LinkedHashMap<>();
        stated.forEach((name, settings) -> {
            String bare = name.replaceFirst("\\.\\w{3,4}$", "");
            typed.put(!names.contains(name) && names.contains(bare) ? bare : name, settings);
        });
        return new NameLookup("image", names)
                .settings(typed, "images", name -> owners.get(name).contentKey(), ImageSettings::over);
    }
}
