package dev.cloudbaker.pack.manifest;

import dev.cloudbaker.pack.profile.PlayArea;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the bake decided about a scene, and a client obeys. Nodes and clips are indices into the scene's glTF. A pack of
 * format 1 decides nothing, and so reads as it was authored.
 *
 * @param bounds round the whole mod at rest, in the creator's coordinates
 * @param placement from the creator's coordinates to the player's
 * @param playArea if present, the pack holds only what shows from within it
 * @param batches one for each node of the scene that has a mesh
 * @param clips the animations that loop, side by side; if absent, the first
 * @param lights those that are lit; if absent, all, as authored
 * @param lodLoss how much each level differs from the source where players see it, from 0 to 1
 * @param outlinesGoFirst whether a scene that is over its budget loses this mod's outlines before any mod's detail
 * @param slots the node under which each part of a skin lies
 * @param slotPlacements from the creator's coordinates to the space of each slot that a skin fills
 */
public record SceneIndex(
        Bounds bounds,
        Placement placement,
        @Nullable PlayArea playArea,
        List<Batch> batches,
        @Nullable List<Integer> clips,
        @Nullable List<LitLight> lights,
        List<Double> lodLoss,
        boolean outlinesGoFirst,
        Map<SkinSlot, Integer> slots,
        Map<SkinSlot, Placement> slotPlacements,
        List<Effect> effects,
        Show show,
        @Nullable Avatar avatar) {

    public SceneIndex {
        Objects.requireNonNull(bounds, "bounds");
        batches = List.copyOf(batches);
        effects = List.copyOf(effects);
        slots.values().forEach(Objects::requireNonNull);

        placement = Objects.requireNonNullElse(placement, Placement.IDENTITY);
        lodLoss = Objects.requireNonNullElse(lodLoss, Collections.nCopies(Manifest.LEVELS, 0.0));
        if (lodLoss.size() < Manifest.LEVELS) {
            throw new IllegalArgumentException("lodLoss has a figure for each level");
        }
        slotPlacements = Objects.requireNonNullElse(slotPlacements, Map.of());
        show = Objects.requireNonNullElse(show, Show.NONE);
    }

    /**
     * One drawn node. It has no children, and its {@code MSFT_lod} nodes differ from it only in their mesh. Lengths are
     * in the creator's units.
     *
     * @param bounds round all its instances, in the node's own space; for a skinned mesh, in the scene's space at rest
     * @param lodErrors how far LOD0, LOD1 and LOD2 stray from the source, with the node's scale at rest
     * @param visibleWithin the distance from its bounds beyond which it is too small to see
     */
    public record Batch(int node, Bounds bounds, List<Float> lodErrors, float visibleWithin) {
        public Batch {
            Objects.requireNonNull(bounds, "bounds");
            lodErrors = List.copyOf(lodErrors);
        }
    }

    /**
     * The light of a node, as players get it.
     *
     * @param intensity in place of the glTF's, for distances in the player's metres
     * @param range in the player's metres, or 0 for no end
     */
    public record LitLight(int node, float intensity, float range) {}
}
