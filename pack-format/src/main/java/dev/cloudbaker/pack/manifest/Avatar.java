package dev.cloudbaker.pack.manifest;

import java.util.List;
import java.util.Map;

/**
 * What a VRM says of its figure, which faces +Z. Names are those of VRM 1.0.
 *
 * @param bones the node of each humanoid bone
 * @param expressions the morph targets that each expression moves
 * @param licence the file's own metadata: title, authors, permissions and licence
 */
public record Avatar(
        Map<String, Integer> bones, Map<String, List<MorphBind>> expressions, Map<String, String> licence) {
    /** Morph target {@code target} of the mesh at {@code node}, at a weight from 0 to 1. */
    public record MorphBind(int node, int target, float weight) {}
}
