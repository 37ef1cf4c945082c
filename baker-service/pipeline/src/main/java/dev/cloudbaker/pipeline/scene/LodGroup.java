package dev.cloudbaker.pipeline.scene;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Nodes that hold the creator's own levels of detail of one thing. Their transforms count from the same space.
 *
 * @param roots the top node of each level, finest first
 */
public record LodGroup(List<Integer> roots) {
    /** The top node of the finest level, by that of each level. */
    public static Map<Integer, Integer> finestRoots(List<LodGroup> groups) {
        Map<Integer, Integer> finest = new HashMap<>();
        groups.forEach(group -> group.roots.forEach(root -> finest.put(root, group.roots.get(0))));
        return finest;
    }

    /** The scene with nothing left of any coarser level but nameless nodes. */
    public static Scene finestOnly(Scene scene, List<LodGroup> groups) {
        BitSet coarser = new BitSet();
        groups.forEach(group -> group.roots.stream().skip(1).forEach(coarser::set));
        List<Node> nodes = new ArrayList<>();
        for (Node node : scene.nodes()) {
            if (node.parent() != Node.NO_PARENT && coarser.get(node.parent())) {
                coarser.set(nodes.size());
            }
            nodes.add(coarser.get(nodes.size()) ? Node.empty("", node.parent(), node.local()) : node);
        }
        return scene.withNodes(nodes);
    }
}
