package dev.cloudbaker.pipeline.packing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Sampler;
import dev.cloudbaker.pipeline.scene.Shading;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.Toon;
import dev.cloudbaker.pipeline.scene.UvTransform;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Writes materials, with textures that point at KTX2 entries. */
final class GlbMaterials {
    private static final int NEAREST = 9728;
    private static final int LINEAR = 9729;
    private static final int NEAREST_MIPMAP_LINEAR = 9986;
    private static final int LINEAR_MIPMAP_LINEAR = 9987;

    private final Gltf gltf;
    private final Function<TextureUse, String> entries;
    private final Map<Material, Integer> materials = new HashMap<>();
    private final Map<ObjectNode, Integer> samplers = new HashMap<>();
    private final Map<ObjectNode, Integer> textures = new HashMap<>();

    GlbMaterials(Gltf gltf, Function<TextureUse, String> entries) {
        this.gltf = gltf;
        this.entries = entries;
    }

    int indexOf(Material material) {
        return materials.computeIfAbsent(material, this::write);
    }

    private int write(Material material) {
        ObjectNode json = gltf.named(material.name());
        Factors factors = material.factors();
        ObjectNode pbr = json.putObject("pbrMetallicRoughness")
                .put("metallicFactor", factors.metallic())
                .put("roughnessFactor", factors.roughness());
        Colour base = factors.baseColour();
        Gltf.putFloats(pbr, "baseColorFactor", base.red(), base.green(), base.blue(), base.alpha());
        Colour emissive = factors.emissive();
        float strength = Math.max(1, emissive.peak());
        if (emissive.peak() > 0) {
            Gltf.putFloats(
                    json,
                    "emissiveFactor",
                    emissive.red() / strength,
                    emissive.green() / strength,
                    emissive.blue() / strength);
        }
        if (strength > 1) {
            gltf.extension(json, "KHR_materials_emissive_strength").put("emissiveStrength", strength);
        }
        material.textures().forEach((slot, texture) -> {
            ObjectNode reference = reference(texture, entries.apply(TextureUse.of(material, slot)));
            switch (slot) {
                case BASE_COLOUR -> pbr.set("baseColorTexture", reference);
                case METALLIC_ROUGHNESS -> pbr.set("metallicRoughnessTexture", reference);
                case NORMAL -> json.set("normalTexture", reference.put("scale", factors.normalScale()));
                case OCCLUSION -> json.set("occlusionTexture", reference.put("strength", factors.occlusionStrength()));
                case EMISSIVE -> json.set("emissiveTexture", reference);
                case SHADE -> toon(json).set("shadeTexture", reference);
                case SHADING_SHIFT -> toon(json).set("shadingShiftTexture", reference);
                case RIM -> toon(json).set("rimTexture", reference);
                case MATCAP -> toon(json).set("matcapTexture", reference);
            }
        });
        RenderState surface = material.surface();
        json.put("alphaMode", surface.alphaMode().name()).put("doubleSided", surface.doubleSided());
        if (surface.alphaMode() == RenderState.AlphaMode.MASK) {
            json.put("alphaCutoff", surface.alphaCutoff());
        }
        if (surface.renderOrder() != 0) {
            gltf.extension(json, Entries.ORDER_EXTENSION).put("renderOrder", surface.renderOrder());
        }
        if (surface.shading() == Shading.Plain.MATTE) {
            gltf.extension(json, "KHR_materials_specular").put("specularFactor", 0);
        }
        if (surface.shading() instanceof Toon toon) {
            toon(json).put("outline", toon.outline()).set("styles", Json.MAPPER.valueToTree(toon.styles()));
            if (surface.writesDepth()) {
                toon(json).put("writesDepth", true);
            }
        }
        // As in a VRM, a reader that does not know toon shading shows it unlit.
        if (surface.unlit() || surface.shading() instanceof Toon) {
            gltf.extension(json, "KHR_materials_unlit");
        }
        return gltf.add("materials", json);
    }

    private ObjectNode toon(ObjectNode material) {
        return gltf.extension(material, Entries.TOON_EXTENSION);
    }

    private ObjectNode reference(Texture texture, String entry) {
        Sampler sampler = texture.sampler();
        ObjectNode state = gltf.named("")
                .put("magFilter", sampler.nearest() ? NEAREST : LINEAR)
                .put("minFilter", sampler.nearest() ? NEAREST_MIPMAP_LINEAR : LINEAR_MIPMAP_LINEAR)
                .put("wrapS", sampler.wrapS().glCode())
                .put("wrapT", sampler.wrapT().glCode());
        ObjectNode json = gltf.named(texture.image().name())
                .put("sampler", samplers.computeIfAbsent(state, key -> gltf.add("samplers", key)));
        ObjectNode ours = gltf.extension(json, Entries.TEXTURE_EXTENSION).put("entry", entry);
        if (sampler.isAtlasPage()) {
            ours.put("maxLevel", sampler.maxLevel());
        }
        ObjectNode reference = gltf.named("")
                .put("index", textures.computeIfAbsent(json, key -> gltf.add("textures", key)))
                .put("texCoord", texture.uvSet());
        UvTransform transform = texture.transform();
        if (!transform.equals(UvTransform.IDENTITY)) {
            ObjectNode extension =
                    gltf.extension(reference, "KHR_texture_transform").put("rotation", transform.rotation());
            Gltf.putFloats(extension, "offset", transform.offsetU(), transform.offsetV());
            Gltf.putFloats(extension, "scale", transform.scaleU(), transform.scaleV());
        }
        return reference;
    }
}
