package dev.cloudbaker.pack.manifest;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a loader needs to know of {@code scene.glb}. Node, mesh and material numbers are indices into that file.
 *
 * @param bounds round the whole mod at rest
 * @param batches one for each node of the scene that has a mesh
 * @param warmUp every distinct mesh and material combination, at every level
 * @param slots the node under which each part of a skin lies
 */
public record SceneIndex(
        Bounds bounds,
        List<Batch> batches,
        List<WarmUpDraw> warmUp,
        Map<SkinSlot, Integer> slots,
        List<Effect> effects,
        @Nullable Avatar avatar) {

    /**
     * One drawn node. It has no children, and its {@code MSFT_lod} nodes differ from it only in their mesh.
     *
     * @param bounds round all its instances, in the node's own space; for a skinned mesh, in the scene's space at rest
     * @param lodErrors how far each level strays from the source, in metres, with the node's scale at rest
     * @param visibleWithin metres from its bounds beyond which it is too small to see
     */
    public record Batch(int node, Bounds bounds, List<Float> lodErrors, float visibleWithin) {}

    /** One primitive of the mesh that {@code node} shows at level {@code lod}. */
    public record WarmUpDraw(int node, int lod, int mesh, int primitive, int material) {}
}
