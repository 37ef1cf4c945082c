package dev.cloudbaker.loader.model;

import dev.cloudbaker.pack.Internal;
import dev.cloudbaker.pack.manifest.SceneIndex;
import java.util.List;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/**
 * A node that is drawn.
 *
 * @param index its bounds, errors and visibility range, from the manifest
 * @param levels its primitives at LOD0, LOD1 and LOD2; the finest that the pack holds stands in for any finer
 * @param repeats the transforms of its GPU instances, within the node; empty if it is drawn once
 */
@Internal
public record Batch(
        SceneIndex.Batch index,
        List<List<Primitive>> levels,
        @Nullable Skin skin,
        List<Matrix4fc> repeats) {
    /** The nodes that bend a mesh, and the inverse of each one's pose when the mesh was bound. */
    public record Skin(int[] joints, List<Matrix4fc> inverseBinds) {}

    public int node() {
        return index.node();
    }

    Batch withoutOutlines() {
        List<List<Primitive>> surfaces = levels.stream()
                .map(level -> level.stream()
                        .filter(primitive -> !primitive.material().isOutline())
                        .toList())
                .toList();
        return new Batch(index, surfaces, skin, repeats);
    }

    /** How many times each primitive is drawn. */
    public int copies() {
        return Math.max(1, repeats.size());
    }

    /** Triangles drawn at a level, counting every instance. */
    public long triangles(int lod) {
        return copies()
                * levels.get(lod).stream().mapToLong(Primitive::triangles).sum();
    }
}
