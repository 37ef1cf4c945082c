package dev.cloudbaker.pipeline.optimise.batching;

import dev.cloudbaker.pack.manifest.Avatar;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Builds the batched scene: the nodes that mean something to an animation or a game, and a leaf for each batch. */
final class BatchedHierarchy {
    private final Scene source;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Integer, Integer> survivors = new HashMap<>();
    private final Map<Integer, Integer> clips = new HashMap<>();
    private final Map<Integer, List<Integer>> morphLeaves = new HashMap<>();

    private BatchedHierarchy(Scene source) {
        this.source = source;
    }

    static BatchedScene rebuild(Scene source, Anchors anchors, List<PendingBatch> batches, Notes notes) {
        BatchedHierarchy hierarchy = new BatchedHierarchy(source);
        hierarchy.keep(needed(source, anchors, batches), batches, notes);
        IdentityHashMap<Skin, Skin> skins = new IdentityHashMap<>();
        batches.forEach(batch -> hierarchy.addLeaf(batch, skins));
        Avatar avatar = source.avatar();
        Scene scene = new Scene(
                hierarchy.nodes, hierarchy.animations(notes), avatar == null ? null : hierarchy.moved(avatar));
        return new BatchedScene(scene, hierarchy.survivors, hierarchy.clips);
    }

    private static BitSet needed(Scene source, Anchors anchors, List<PendingBatch> batches) {
        BitSet needed = new BitSet();
        batches.stream().filter(batch -> batch.parent() != Node.NO_PARENT).forEach(batch -> needed.set(batch.parent()));
        BitSet parents = new BitSet();
        for (int i = source.nodes().size() - 1; i >= 0; i--) {
            Node node = source.nodes().get(i);
            boolean marker =
                    !parents.get(i) && node.drawing() == null && !node.name().isEmpty();
            needed.set(i, needed.get(i) || anchors.moves(i) || marker || node.light() != null || node.extras() != null);
            if (node.parent() != Node.NO_PARENT) {
                parents.set(node.parent());
                needed.set(node.parent(), needed.get(node.parent()) || needed.get(i));
            }
        }
        return needed;
    }

    private void keep(BitSet needed, List<PendingBatch> batches, Notes notes) {
        int top = Node.NO_PARENT;
        if (hasSkinWithTwoRoots()) {
            nodes.add(Node.empty("", Node.NO_PARENT, Transform.IDENTITY));
            top = 0;
        }
        Set<String> leafNames = batches.stream().map(PendingBatch::name).collect(Collectors.toSet());
        for (int i = 0; i < source.nodes().size(); i++) {
            Node node = source.nodes().get(i);
            if (needed.get(i)) {
                survivors.put(i, nodes.size());
                nodes.add(node.withDrawing(null)
                        .moved(node.parent() == Node.NO_PARENT ? top : survivor(node.parent()), node.local()));
            } else if (!node.name().isEmpty() && !leafNames.contains(node.name())) {
                notes.add(
                        "These nodes were merged away. List any that a game must find under \"keep\" in mod.json",
                        node.name());
            }
        }
    }

    /** glTF wants a skin's joints under one node. */
    private boolean hasSkinWithTwoRoots() {
        int[] roots = new int[source.nodes().size()];
        for (int i = 0; i < roots.length; i++) {
            int parent = source.nodes().get(i).parent();
            roots[i] = parent == Node.NO_PARENT ? i : roots[parent];
        }
        return source.drawings()
                .map(NodeMesh::skin)
                .filter(Objects::nonNull)
                .anyMatch(skin -> skin.joints().stream()
                                .map(joint -> roots[joint])
                                .distinct()
                                .count()
                        > 1);
    }

    private void addLeaf(PendingBatch batch, IdentityHashMap<Skin, Skin> skins) {
        NodeMesh drawing = batch.drawing();
        Skin skin = drawing.skin() == null
                ? null
                : skins.computeIfAbsent(
                        drawing.skin(),
                        old -> new Skin(
                                old.joints().stream().map(this::survivor).toList(), old.inverseBinds()));
        morphLeaves
                .computeIfAbsent(batch.morphSource(), key -> new ArrayList<>())
                .add(nodes.size());
        int parent = batch.parent() == Node.NO_PARENT ? Node.NO_PARENT : survivor(batch.parent());
        nodes.add(new Node(
                batch.name(),
                parent,
                batch.local(),
                new NodeMesh(drawing.mesh(), skin, drawing.morphWeights(), drawing.instances()),
                null,
                null));
    }

    private List<Animation> animations(Notes notes) {
        List<Animation> animations = new ArrayList<>();
        for (int clip = 0; clip < source.animations().size(); clip++) {
            Animation animation = source.animations().get(clip);
            List<Animation.Channel> channels = new ArrayList<>();
            for (Animation.Channel channel : animation.channels()) {
                for (int node : channel.target() == Animation.Target.WEIGHTS
                        ? leavesOf(channel.node())
                        : List.of(survivor(channel.node()))) {
                    channels.add(new Animation.Channel(
                            node, channel.target(), channel.interpolation(), channel.times(), channel.values()));
                }
            }
            if (channels.isEmpty()) {
                notes.add("These animations move nothing, and were dropped", source.labelOfClip(clip));
            } else {
                clips.put(clip, animations.size());
                animations.add(animation.withChannels(channels));
            }
        }
        return animations;
    }

    private Avatar moved(Avatar avatar) {
        Map<String, Integer> bones = new TreeMap<>();
        avatar.bones().forEach((bone, node) -> bones.put(bone, survivor(node)));
        Map<String, List<Avatar.MorphBind>> expressions = new TreeMap<>();
        avatar.expressions()
                .forEach((name, binds) -> expressions.put(
                        name,
                        binds.stream()
                                .flatMap(bind -> leavesOf(bind.node()).stream()
                                        .map(leaf -> new Avatar.MorphBind(leaf, bind.target(), bind.weight())))
                                .toList()));
        return new Avatar(
                bones,
                expressions,
                avatar.expressionFlags(),
                avatar.licence(),
                avatar.springs().renumbered(this::survivor));
    }

    private List<Integer> leavesOf(int morphSource) {
        return morphLeaves.getOrDefault(morphSource, List.of());
    }

    private int survivor(int node) {
        return Objects.requireNonNull(survivors.get(node));
    }
}
