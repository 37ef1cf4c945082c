package dev.cloudbaker.pipeline.scene;

import java.util.List;

/** A clip. */
public record Animation(String name, List<Channel> channels) {
    /** What a channel moves. */
    public enum Target {
        TRANSLATION,
        ROTATION,
        SCALE,
        WEIGHTS
    }

    /** How values run between keys, by glTF's names. */
    public enum Interpolation {
        STEP,
        LINEAR,
        CUBICSPLINE
    }

    /**
     * Keys for one property of one node.
     *
     * @param times in seconds, not negative and strictly rising
     * @param values laid out as in glTF: for a spline, in-tangent, value and out-tangent for each key
     */
    public record Channel(int node, Target target, Interpolation interpolation, float[] times, float[] values) {}
}
