package dev.cloudbaker.pipeline.scene;

/**
 * The part of a material that is GPU state, so that materials which differ in it cannot share a draw.
 *
 * @param alphaCutoff 0.5 unless the mode is {@code MASK}
 * @param renderOrder blended surfaces are drawn in rising order, and only then by distance; 0 for all others
 * @param writesDepth whether a blended surface hides what is drawn behind it later; false for all others
 */
public record RenderState(
        AlphaMode alphaMode,
        float alphaCutoff,
        boolean doubleSided,
        Shading shading,
        int renderOrder,
        boolean writesDepth) {
    public static final RenderState OPAQUE = new RenderState(AlphaMode.OPAQUE, 0.5f, false, false);

    /** Render orders lie within this of 0. */
    public static final int FURTHEST_ORDER = 100;

    /** What alpha does, by glTF's names. */
    public enum AlphaMode {
        OPAQUE,
        MASK,
        BLEND
    }

    public RenderState {
        alphaCutoff = alphaMode == AlphaMode.MASK ? alphaCutoff : 0.5f;
        renderOrder = alphaMode == AlphaMode.BLEND ? renderOrder : 0;
        writesDepth &= alphaMode == AlphaMode.BLEND;
    }

    /** A state that is metallic-roughness or unlit. */
    public RenderState(AlphaMode alphaMode, float alphaCutoff, boolean doubleSided, boolean unlit, int renderOrder) {
        this(
                alphaMode,
                alphaCutoff,
                doubleSided,
                unlit ? Shading.Plain.UNLIT : Shading.Plain.METALLIC_ROUGHNESS,
                renderOrder,
                false);
    }

    /** A state that is sorted by distance alone. */
    public RenderState(AlphaMode alphaMode, float alphaCutoff, boolean doubleSided, boolean unlit) {
        this(alphaMode, alphaCutoff, doubleSided, unlit, 0);
    }

    public RenderState withShading(Shading other) {
        return new RenderState(alphaMode, alphaCutoff, doubleSided, other, renderOrder, writesDepth);
    }

    public RenderState withRenderOrder(int order) {
        return new RenderState(alphaMode, alphaCutoff, doubleSided, shading, order, writesDepth);
    }

    public boolean unlit() {
        return shading == Shading.Plain.UNLIT;
    }

    /** Whether it is a toon material's second pass, which counts as a draw and not as a material. */
    public boolean isOutline() {
        return shading instanceof Toon toon && toon.outline();
    }

    public boolean blends() {
        return alphaMode == AlphaMode.BLEND;
    }
}
