package dev.cloudbaker.pipeline.scene;

/**
 * The numbers that a material's textures are multiplied by.
 *
 * @param emissive with its strength multiplied in, so it may pass 1
 */
public record Factors(
        Colour baseColour,
        float metallic,
        float roughness,
        Colour emissive,
        float normalScale,
        float occlusionStrength) {
    public static final Factors DEFAULT = new Factors(Colour.WHITE, 1, 1, Colour.BLACK, 1, 1);

    public Factors withBaseColour(Colour colour) {
        return new Factors(colour, metallic, roughness, emissive, normalScale, occlusionStrength);
    }
}
