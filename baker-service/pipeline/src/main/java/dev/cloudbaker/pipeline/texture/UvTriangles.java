package dev.cloudbaker.pipeline.texture;

/**
 * Triangles as a texture sees them.
 *
 * @param uvs u and v for each vertex, after any transform; they may lie outside 0 to 1
 */
public record UvTriangles(float[] uvs, int[] indices) {}
