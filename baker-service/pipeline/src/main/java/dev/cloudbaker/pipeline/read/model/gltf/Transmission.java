package dev.cloudbaker.pipeline.read.model.gltf;

import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.read.model.source.ComposedImage;
import dev.cloudbaker.pipeline.read.model.source.Glass;
import dev.cloudbaker.pipeline.read.model.source.SharedLayout;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Turns glass into alpha blending, which needs no second pass over the screen. */
final class Transmission {

    private Transmission() {}

    /** Empty if no light gets through. */
    static Optional<Material> asBlended(Material material, Element json, Textures textures, Notes notes) {
        Texture metal = material.textures().get(TextureSlot.METALLIC_ROUGHNESS);
        float metallic = material.factors().metallic();
        float clearness = Glass.CLEAREST * json.get("transmissionFactor").share(0);
        if (clearness == 0 || (metal == null && metallic == 1)) {
            return Optional.empty();
        }
        RenderState old = material.surface();
        Material blended = material.withSurface(
                new RenderState(RenderState.AlphaMode.BLEND, 0, old.doubleSided(), old.shading(), 0, false));
        boolean hasAlpha = old.alphaMode() != RenderState.AlphaMode.OPAQUE;
        Colour colour = material.factors().baseColour();
        float alpha = hasAlpha ? colour.alpha() : 1;
        Texture base = material.textures().get(TextureSlot.BASE_COLOUR);
        Texture mask = textures.read(json.get("transmissionTexture"));
        if (base == null && mask == null && metal == null) {
            return Optional.of(withAlpha(blended, alpha * (1 - clearness * (1 - metallic))));
        }
        SharedLayout layout = new SharedLayout(material.name(), notes, base, mask, metal);
        Image metalImage = layout.imageOf(metal);
        float knownMetallic = metal != null && metalImage == null ? 0 : metallic;
        Image composed = new ComposedImage(
                "glass " + clearness + " " + knownMetallic + " " + hasAlpha,
                (texels, result) -> {
                    System.arraycopy(texels[0], 0, result, 0, 3);
                    float through = clearness * texels[1][0] * (1 - knownMetallic * texels[2][2]);
                    result[3] = (hasAlpha ? texels[0][3] : 1) * (1 - through);
                },
                layout.imageOf(base),
                layout.imageOf(mask),
                metalImage);
        Map<TextureSlot, Texture> slots = new HashMap<>(material.textures());
        slots.put(TextureSlot.BASE_COLOUR, layout.with(composed));
        return Optional.of(withAlpha(blended, alpha).withTextures(slots));
    }

    private static Material withAlpha(Material material, float alpha) {
        Colour base = material.factors().baseColour();
        return material.withFactors(
                material.factors().withBaseColour(new Colour(base.red(), base.green(), base.blue(), alpha)));
    }
}
