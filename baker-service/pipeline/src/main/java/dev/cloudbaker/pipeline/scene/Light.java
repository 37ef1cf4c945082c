package dev.cloudbaker.pipeline.scene;

import dev.cloudbaker.pack.json.Named;

/**
 * A punctual light, as {@code KHR_lights_punctual} defines it.
 *
 * @param range metres, or 0 for no end
 * @param innerCone radians, for a spot
 * @param outerCone radians, for a spot
 */
public record Light(Kind kind, Colour colour, float intensity, float range, float innerCone, float outerCone) {
    /** Its shape. */
    public enum Kind implements Named {
        DIRECTIONAL,
        POINT,
        SPOT
    }
}
