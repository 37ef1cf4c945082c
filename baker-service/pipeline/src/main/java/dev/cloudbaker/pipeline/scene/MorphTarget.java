package dev.cloudbaker.pipeline.scene;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Offsets from each vertex's position and normal, three floats to a vertex. Null stands for zeros. */
public record MorphTarget(float @Nullable [] positions, float @Nullable [] normals) {
    /** A target that moves nothing. */
    public static final MorphTarget STILL = new MorphTarget(null, null);

    /** This target with one change made to its positions and another to its normals. */
    public MorphTarget map(UnaryOperator<float[]> changePositions, UnaryOperator<float[]> changeNormals) {
        return new MorphTarget(
                positions == null ? null : changePositions.apply(positions),
                normals == null ? null : changeNormals.apply(normals));
    }
}
