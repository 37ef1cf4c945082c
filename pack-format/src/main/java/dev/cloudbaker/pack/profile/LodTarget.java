package dev.cloudbaker.pack.profile;

/**
 * What a level of detail aims at.
 *
 * @param triangleShare the share of the full model's triangles
 * @param errorCap the largest error allowed, as a share of the size of the creator's piece
 */
public record LodTarget(double triangleShare, double errorCap) {
    public LodTarget {
        if (triangleShare <= 0 || triangleShare > 1 || errorCap > 1) {
            throw new IllegalArgumentException("triangleShare and errorCap are shares between 0 and 1");
        }
    }
}
