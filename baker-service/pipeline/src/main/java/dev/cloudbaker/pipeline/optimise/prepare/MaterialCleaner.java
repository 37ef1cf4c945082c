package dev.cloudbaker.pipeline.optimise.prepare;

import dev.cloudbaker.pack.glb.ToonStyle;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.ShowLink;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Toon;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Strips from materials what has no effect, makes opaque what cannot be seen through, and merges equal ones. */
final class MaterialCleaner {
    private final Notes notes;
    private final Map<String, Image> images = new HashMap<>();
    private final Map<Image, Boolean> opaqueImages = new HashMap<>();
    private final Map<Material, Material> byLook = new HashMap<>();

    /** Where a scene orders its blended surfaces, one that became solid would hide those drawn over it. */
    private final boolean ordered;

    private MaterialCleaner(Scene scene, Notes notes) {
        this.notes = notes;
        this.ordered = scene.materials().stream()
                .anyMatch(material -> material.surface().renderOrder() != 0);
    }

    /** Afterwards, equal images are one object, and a texture's transform is in the UVs wherever two sets suffice. */
    static Scene clean(Scene scene, Notes notes) {
        return scene.mapPrimitives(new MaterialCleaner(scene, notes)::clean);
    }

    private Primitive clean(Primitive primitive) {
        Material material = withOneImageForBothSides(withoutIdleParts(primitive.material()));
        if (material.surface().alphaMode() != RenderState.AlphaMode.OPAQUE
                && !(ordered && material.surface().blends())
                && isOpaque(material, primitive.vertices())) {
            notes.add("These materials have no transparent part, so they are drawn as opaque", material.name());
            RenderState surface = material.surface();
            material = withoutIdleParts(material.withSurface(new RenderState(
                    RenderState.AlphaMode.OPAQUE, 0, surface.doubleSided(), surface.shading(), 0, false)));
        }
        Primitive baked = UvChannels.bake(primitive.withMaterial(material), notes);
        Material first = byLook.computeIfAbsent(baked.material().withName(""), look -> baked.material());
        if (!first.name().equals(material.name())) {
            notes.add("These materials were equal to another, and were merged with it", material.name());
        }
        return baked.withMaterial(first);
    }

    private Material withoutIdleParts(Material material) {
        Map<TextureSlot, Texture> textures = new EnumMap<>(TextureSlot.class);
        material.textures()
                .forEach((slot, texture) -> textures.put(
                        slot,
                        texture.withImage(
                                images.computeIfAbsent(texture.image().contentKey(), key -> texture.image()))));
        Factors factors = material.factors();
        Colour base = factors.baseColour();
        if (material.surface().alphaMode() == RenderState.AlphaMode.OPAQUE) {
            base = new Colour(base.red(), base.green(), base.blue(), 1);
        }
        if (material.surface().unlit()) {
            textures.keySet().retainAll(Set.of(TextureSlot.BASE_COLOUR));
            factors = Factors.DEFAULT;
        }
        if (factors.emissive().peak() == 0) {
            textures.remove(TextureSlot.EMISSIVE);
        }
        if (textures.size() < material.textures().size()) {
            notes.add(
                    "Textures that have no effect (lighting maps on an unlit material, or emission at zero) were dropped from",
                    material.name());
        }
        return material.withTextures(textures)
                .withFactors(new Factors(
                        base,
                        factors.metallic(),
                        factors.roughness(),
                        factors.emissive(),
                        textures.containsKey(TextureSlot.NORMAL) ? factors.normalScale() : 1,
                        textures.containsKey(TextureSlot.OCCLUSION) ? factors.occlusionStrength() : 1));
    }

    /** Most toon materials shade with their base colour's image, which is then stored and sampled once. */
    private static Material withOneImageForBothSides(Material material) {
        Texture shadeTexture = material.textures().get(TextureSlot.SHADE);
        if (!(material.surface().shading() instanceof Toon toon)
                || shadeTexture == null
                || !shadeTexture.equals(material.textures().get(TextureSlot.BASE_COLOUR))) {
            return material;
        }
        ToonStyle style = toon.styles().get(0);
        ToonStyle.Shade old = style.shade();
        ToonStyle.Shade shade = new ToonStyle.Shade(old.colour(), true, old.shift(), old.shiftScale(), old.toony());
        return material.without(TextureSlot.SHADE)
                .withSurface(material.surface().withShading(Toon.of(style.withShade(shade))));
    }

    private boolean isOpaque(Material material, Vertices vertices) {
        if (material.surface().alphaCutoff() <= 0) {
            return true;
        }
        if (material.factors().baseColour().alpha() < 1
                || ShowLink.COLOUR_ANIMATION.isIn(vertices)
                || material.surface().alphaCutoff() > 1) {
            return false;
        }
        if (vertices.has(Attribute.COLOR_0)) {
            float[] colours = vertices.get(Attribute.COLOR_0);
            if (IntStream.range(0, vertices.count()).anyMatch(vertex -> colours[4 * vertex + 3] < 1)) {
                return false;
            }
        }
        Texture base = material.textures().get(TextureSlot.BASE_COLOUR);
        return base == null || opaqueImages.computeIfAbsent(base.image(), MaterialCleaner::isOpaque);
    }

    private static boolean isOpaque(Image image) {
        byte[] rgba = image.decode().rgba();
        for (int at = 3; at < rgba.length; at += 4) {
            if (rgba[at] != (byte) 255) {
                return false;
            }
        }
        return true;
    }
}
