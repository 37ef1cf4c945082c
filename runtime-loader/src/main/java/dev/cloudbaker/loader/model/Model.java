package dev.cloudbaker.loader.model;

import dev.cloudbaker.pack.Internal;
import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.manifest.Springs;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What there is to draw of one mod.
 *
 * @param tracks those of the animations that play
 */
@Internal
public record Model(List<Node> nodes, List<Batch> batches, List<Light> lights, List<Track> tracks, Springs springs) {
    /** One primitive made in code, the same at every level. */
    public static Model of(Primitive primitive) {
        Bounds bounds = Bounds.of(primitive.positions().floats());
        var index = new SceneIndex.Batch(0, bounds, Collections.nCopies(Manifest.LEVELS, 0f), Float.MAX_VALUE);
        Batch batch = new Batch(index, Collections.nCopies(Manifest.LEVELS, List.of(primitive)), null, List.of());
        return new Model(List.of(Node.identity()), List.of(batch), List.of(), List.of(), Springs.NONE);
    }

    /** This model with only its surfaces. */
    public Model withoutOutlines() {
        return new Model(nodes, batches.stream().map(Batch::withoutOutlines).toList(), lights, tracks, springs);
    }

    /** The batches at or beneath a node. */
    public List<Batch> under(int root) {
        return batches.stream()
                .filter(batch -> lineOf(batch.node()).anyMatch(node -> node == root))
                .toList();
    }

    /** A node and its ancestors. */
    public IntStream lineOf(int node) {
        return IntStream.iterate(node, at -> at >= 0, at -> nodes.get(at).parent());
    }
}
