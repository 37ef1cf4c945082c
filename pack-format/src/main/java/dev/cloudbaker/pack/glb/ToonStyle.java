package dev.cloudbaker.pack.glb;

import java.util.List;

/**
 * How one MToon material is shaded, in the terms of MToon 1.0. Colours are linear red, green and blue.
 *
 * @param unlit whether it is the base colour alone, which lets an unlit part share a draw with toon ones
 */
public record ToonStyle(Shade shade, Rim rim, Matcap matcap, Outline outline, boolean unlit) {
    private static final List<Float> BLACK = List.of(0f, 0f, 0f);

    public static final ToonStyle UNLIT = new ToonStyle(
            new Shade(BLACK, false, 0, 0, 0), new Rim(BLACK, 1, 0, 0), Matcap.NONE, new Outline(BLACK, 0, false), true);

    /**
     * The side that faces away from a light.
     *
     * @param usesBaseTexture whether the base colour texture stands in for the shade texture
     * @param shiftScale what the shading shift texture's red is multiplied by
     */
    public record Shade(List<Float> colour, boolean usesBaseTexture, float shift, float shiftScale, float toony) {}

    /** The glow at grazing angles. {@code lightingMix} is how far the light dims it, and the matcap too. */
    public record Rim(List<Float> colour, float power, float lift, float lightingMix) {}

    /** A picture of a sphere, added by the normal: the square at {@code u} and {@code v} of the texture. */
    public record Matcap(List<Float> colour, float u, float v, float size) {
        /** It must not read a constant of the outer class, whose own constants need this one first. */
        public static final Matcap NONE = new Matcap(List.of(0f, 0f, 0f), 0, 0, 1);
    }

    /** Its width is in the vertices: in metres, or {@code onScreen} in halves of the picture's height. */
    public record Outline(List<Float> colour, float lightingMix, boolean onScreen) {}

    public ToonStyle withShade(Shade other) {
        return new ToonStyle(other, rim, matcap, outline, unlit);
    }

    public ToonStyle withMatcap(Matcap other) {
        return new ToonStyle(shade, rim, other, outline, unlit);
    }
}
