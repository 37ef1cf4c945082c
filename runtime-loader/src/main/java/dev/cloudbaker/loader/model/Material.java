package dev.cloudbaker.loader.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a surface looks. Colours are linear.
 *
 * @param emissive red, green and blue, times the emissive strength
 * @param renderOrder blended materials are drawn in rising order, from -100 to 100, and only then furthest first
 */
public record Material(
        String name,
        Mode mode,
        float[] baseColour,
        float[] emissive,
        Factors factors,
        Map<Slot, Binding> textures,
        int renderOrder,
        @Nullable Toon toon) {

    /** How a surface is mixed with what is behind it. */
    public enum Blend {
        OPAQUE,
        MASK,
        ALPHA,
        /** As {@link #ALPHA}, and it hides what is drawn behind it later. */
        ALPHA_WITH_DEPTH,
        ADDITIVE;

        /** Whether it is drawn after the solid surfaces, furthest first. */
        public boolean isSorted() {
            return this != OPAQUE && this != MASK;
        }

        public boolean writesDepth() {
            return this != ALPHA && this != ADDITIVE;
        }
    }

    /** What a texture is for. */
    public enum Slot {
        BASE_COLOUR,
        METALLIC_ROUGHNESS,
        NORMAL,
        OCCLUSION,
        EMISSIVE,
        SHADE,
        SHADING_SHIFT,
        RIM,
        MATCAP,
        /** The table of a toon material's styles, which is made while loading. */
        TOON_STYLES
    }

    /** The choices that decide a pipeline's state. */
    public record Mode(Blend blend, boolean doubleSided, boolean unlit) {}

    /** The scalars of the metallic-roughness model. */
    public record Factors(
            float metallic, float roughness, float normalScale, float occlusion, float alphaCutoff, float specular) {}

    /** Filters and wraps as glTF constants, and the last mip that may be sampled. */
    public record Sampler(int minFilter, int magFilter, int wrapS, int wrapT, int maxLevel) {
        /** Trilinear and repeating, through every mip. */
        public static final Sampler DEFAULT = new Sampler(9987, 9729, 10497, 10497, 1000);
    }

    /**
     * A texture in a slot.
     *
     * @param entry the pack's KTX2 entry
     * @param uvTransform the two rows of a 2 by 3 matrix
     */
    public record Binding(String entry, Sampler sampler, int uvSet, float[] uvTransform) {}

    /** A white, untextured material. */
    public static Material plain(String name, Mode mode, float metallic, float roughness) {
        return new Material(
                name,
                mode,
                new float[] {1, 1, 1, 1},
                new float[3],
                new Factors(metallic, roughness, 1, 1, 0.5f, 1),
                Map.of(),
                0,
                null);
    }

    /** Whether it draws the shell round a toon surface. */
    public boolean isOutline() {
        return toon != null && toon.outline();
    }

    /** This material with a base colour texture. */
    public Material textured(String entry) {
        Binding binding = new Binding(entry, Sampler.DEFAULT, 0, new float[] {1, 0, 0, 0, 1, 0});
        return new Material(
                name, mode, baseColour, emissive, factors, Map.of(Slot.BASE_COLOUR, binding), renderOrder, toon);
    }

    /** This material blended, and at most this opaque. */
    public Material seeThrough(float opacity) {
        float[] colour = baseColour.clone();
        colour[3] = Math.min(colour[3], opacity);
        return new Material(
                name,
                new Mode(Blend.ALPHA, mode.doubleSided(), mode.unlit()),
                colour,
                emissive,
                factors,
                textures,
                renderOrder,
                toon);
    }
}
