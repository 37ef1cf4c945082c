package dev.cloudbaker.pipeline.read.model.gltf;

import dev.cloudbaker.pack.glb.ToonStyle;
import dev.cloudbaker.pipeline.read.model.source.Floats;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Toon;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What MToon adds to a material, in the terms of its version 1.0.
 *
 * @param textures those of its own slots, and in 0.x the normal map and the emission too
 */
record MToon(ToonStyle style, Map<TextureSlot, Texture> textures, OutlineWidth outline) {
    /** At a power of 0 the rim is undefined where it ends. */
    private static final float LEAST_RIM_POWER = 1e-3f;

    /** Reads {@code VRMC_materials_mtoon}. */
    static MToon current(Element json, Textures source) {
        Map<TextureSlot, Texture> textures = new EnumMap<>(TextureSlot.class);
        put(textures, TextureSlot.SHADE, source.read(json.get("shadeMultiplyTexture")));
        put(textures, TextureSlot.SHADING_SHIFT, source.read(json.get("shadingShiftTexture")));
        put(textures, TextureSlot.RIM, source.read(json.get("rimMultiplyTexture")));
        put(textures, TextureSlot.MATCAP, source.read(json.get("matcapTexture")));
        String mode = json.get("outlineWidthMode").text();
        float width = json.get("outlineWidthFactor").number(0);
        ToonStyle style = new ToonStyle(
                new ToonStyle.Shade(
                        rgb(json.get("shadeColorFactor").colour(Colour.BLACK)),
                        false,
                        json.get("shadingShiftFactor").number(0),
                        textures.containsKey(TextureSlot.SHADING_SHIFT)
                                ? json.get("shadingShiftTexture").get("scale").number(1)
                                : 0,
                        json.get("shadingToonyFactor").share(0.9f)),
                new ToonStyle.Rim(
                        rgb(json.get("parametricRimColorFactor").colour(Colour.BLACK)),
                        Math.max(
                                LEAST_RIM_POWER,
                                json.get("parametricRimFresnelPowerFactor").number(5)),
                        json.get("parametricRimLiftFactor").number(0),
                        json.get("rimLightingMixFactor").share(1)),
                matcap(textures, json.get("matcapFactor").colour(Colour.WHITE)),
                new ToonStyle.Outline(
                        rgb(json.get("outlineColorFactor").colour(Colour.BLACK)),
                        json.get("outlineLightingMixFactor").share(1),
                        mode.equals("screenCoordinates")),
                false);
        return new MToon(
                style,
                textures,
                width > 0 && mode.endsWith("Coordinates")
                        ? new OutlineWidth(width, source.read(json.get("outlineWidthMultiplyTexture")), 1)
                        : OutlineWidth.NONE);
    }

    /** Reads the Unity shader's properties that VRM 0.x holds. {@code named} gives a texture property, if it is set. */
    static MToon old(Element unity, Function<String, Optional<Texture>> named) {
        Element numbers = unity.get("floatProperties");
        Element vectors = unity.get("vectorProperties");
        Map<TextureSlot, Texture> textures = new EnumMap<>(TextureSlot.class);
        put(textures, TextureSlot.NORMAL, named.apply("_BumpMap").orElse(null));
        put(textures, TextureSlot.EMISSIVE, named.apply("_EmissionMap").orElse(null));
        put(textures, TextureSlot.SHADE, named.apply("_ShadeTexture").orElse(null));
        put(textures, TextureSlot.RIM, named.apply("_RimTexture").orElse(null));
        put(textures, TextureSlot.MATCAP, named.apply("_SphereAdd").orElse(null));

        // 0.x gives the cosine at which the shade ends, and how far towards 1 the ramp is cut short.
        float start = numbers.get("_ShadeShift").number(0);
        float halfRamp = Floats.unit((1 - numbers.get("_ShadeToony").share(0.9f)) * (1 - start) / 2);
        float mode = numbers.get("_OutlineWidthMode").number(0);
        float width = numbers.get("_OutlineWidth").number(0) / 100;
        ToonStyle style = new ToonStyle(
                new ToonStyle.Shade(
                        linear(vectors.get("_ShadeColor").colour(new Colour(0.97f, 0.81f, 0.86f, 1))),
                        false,
                        -start - halfRamp,
                        0,
                        1 - halfRamp),
                new ToonStyle.Rim(
                        linear(vectors.get("_RimColor").colour(Colour.BLACK)),
                        Math.max(
                                LEAST_RIM_POWER, numbers.get("_RimFresnelPower").number(1)),
                        numbers.get("_RimLift").number(0),
                        numbers.get("_RimLightingMix").share(0)),
                matcap(textures, Colour.WHITE),
                new ToonStyle.Outline(
                        linear(vectors.get("_OutlineColor").colour(Colour.BLACK)),
                        numbers.get("_OutlineColorMode").number(0) == 1
                                ? numbers.get("_OutlineLightingMix").share(1)
                                : 0,
                        mode == 2),
                false);
        return new MToon(
                style,
                textures,
                width > 0 && (mode == 1 || mode == 2)
                        ? new OutlineWidth(
                                width, named.apply("_OutlineWidthTexture").orElse(null), 0)
                        : OutlineWidth.NONE);
    }

    /** A material shaded in this way. It loses what only metallic-roughness reads. */
    Material applyTo(Material material, boolean writesDepth) {
        Map<TextureSlot, Texture> all = new EnumMap<>(TextureSlot.class);
        all.putAll(material.textures());
        all.keySet().removeAll(Set.of(TextureSlot.METALLIC_ROUGHNESS, TextureSlot.OCCLUSION));
        all.putAll(textures);
        // It reads no UVs, so it names those of the first slot, and never asks for a set of its own.
        all.computeIfPresent(TextureSlot.MATCAP, (slot, matcap) -> {
            Texture first = all.values().iterator().next();
            return new Texture(matcap.image(), first.uvSet(), first.transform(), matcap.sampler());
        });
        Factors old = material.factors();
        RenderState state = material.surface();
        return material.withTextures(all)
                .withFactors(new Factors(old.baseColour(), 1, 1, old.emissive(), old.normalScale(), 1))
                .withSurface(new RenderState(
                        state.alphaMode(),
                        state.alphaCutoff(),
                        state.doubleSided(),
                        Toon.of(style),
                        state.renderOrder(),
                        writesDepth));
    }

    private static ToonStyle.Matcap matcap(Map<TextureSlot, Texture> textures, Colour colour) {
        return textures.containsKey(TextureSlot.MATCAP)
                ? new ToonStyle.Matcap(rgb(colour), 0, 0, 1)
                : ToonStyle.Matcap.NONE;
    }

    private static void put(Map<TextureSlot, Texture> textures, TextureSlot slot, @Nullable Texture texture) {
        if (texture != null) {
            textures.put(slot, texture);
        }
    }

    private static List<Float> rgb(Colour colour) {
        return List.of(colour.red(), colour.green(), colour.blue());
    }

    private static List<Float> linear(Colour srgb) {
        return rgb(srgb).stream().map(Floats::linear).toList();
    }
}
