package dev.cloudbaker.pipeline.scene;

import java.util.List;
import org.joml.Matrix4fc;

/** The nodes that deform a mesh, and for each the matrix from the mesh's space into that joint's. */
public record Skin(List<Integer> joints, List<Matrix4fc> inverseBinds) {}
