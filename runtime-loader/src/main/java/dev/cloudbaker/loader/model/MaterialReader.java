package dev.cloudbaker.loader.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.loader.model.Material.Binding;
import dev.cloudbaker.loader.model.Material.Blend;
import dev.cloudbaker.loader.model.Material.Sampler;
import dev.cloudbaker.loader.model.Material.Slot;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.glb.ToonStyle;
import dev.cloudbaker.pack.json.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a glTF material and the textures that it names. */
final class MaterialReader {
    private static final String TOON = "/extensions/" + Entries.TOON_EXTENSION;
    private static final Map<Slot, String> POINTERS = Map.of(
            Slot.BASE_COLOUR, "/pbrMetallicRoughness/baseColorTexture",
            Slot.METALLIC_ROUGHNESS, "/pbrMetallicRoughness/metallicRoughnessTexture",
            Slot.NORMAL, "/normalTexture",
            Slot.OCCLUSION, "/occlusionTexture",
            Slot.EMISSIVE, "/emissiveTexture",
            Slot.SHADE, TOON + "/shadeTexture",
            Slot.SHADING_SHIFT, TOON + "/shadingShiftTexture",
            Slot.RIM, TOON + "/rimTexture",
            Slot.MATCAP, TOON + "/matcapTexture");

    private static final int FURTHEST_ORDER = 100;

    private MaterialReader() {}

    static Material read(Glb glb, int index) {
        JsonNode material = glb.item("materials", index);
        JsonNode pbr = material.path("pbrMetallicRoughness");
        JsonNode extensions = material.path("extensions");
        Blend blend =
                switch (material.path("alphaMode").asText()) {
                    case "MASK" -> Blend.MASK;
                    case "BLEND" ->
                        material.at(TOON + "/writesDepth").asBoolean() ? Blend.ALPHA_WITH_DEPTH : Blend.ALPHA;
                    default -> Blend.OPAQUE;
                };
        float[] emissive = Glb.floats(material.path("emissiveFactor"), 0, 0, 0);
        for (int i = 0; i < emissive.length; i++) {
            emissive[i] *= Glb.number(extensions.path("KHR_materials_emissive_strength"), "emissiveStrength", 1);
        }
        Map<Slot, Binding> textures = new EnumMap<>(Slot.class);
        POINTERS.forEach((slot, pointer) -> {
            if (material.at(pointer).isObject()) {
                textures.put(slot, binding(glb, material.at(pointer)));
            }
        });
        int order = extensions.path(Entries.ORDER_EXTENSION).path("renderOrder").asInt();
        return new Material(
                material.path("name").asText("material " + index),
                new Material.Mode(
                        blend, material.path("doubleSided").asBoolean(), extensions.has("KHR_materials_unlit")),
                Glb.floats(pbr.path("baseColorFactor"), 1, 1, 1, 1),
                emissive,
                new Material.Factors(
                        Glb.number(pbr, "metallicFactor", 1),
                        Glb.number(pbr, "roughnessFactor", 1),
                        Glb.number(material.path("normalTexture"), "scale", 1),
                        Glb.number(material.path("occlusionTexture"), "strength", 1),
                        Glb.number(material, "alphaCutoff", 0.5),
                        Glb.number(extensions.path("KHR_materials_specular"), "specularFactor", 1)),
                textures,
                blend.isSorted() ? Math.max(-FURTHEST_ORDER, Math.min(order, FURTHEST_ORDER)) : 0,
                toon(material.at(TOON)));
    }

    private static @Nullable Toon toon(JsonNode extension) {
        return extension.path("styles").isEmpty()
                ? null
                : Toon.of(
                        List.of(Json.MAPPER.convertValue(extension.get("styles"), ToonStyle[].class)),
                        extension.path("outline").asBoolean());
    }

    private static Binding binding(Glb glb, JsonNode use) {
        JsonNode texture = glb.item("textures", use.required("index").asInt());
        JsonNode ktx = texture.required("extensions").required(Entries.TEXTURE_EXTENSION);
        JsonNode filters =
                glb.json().path("samplers").path(texture.path("sampler").asInt(-1));
        Sampler sampler = new Sampler(
                filters.path("minFilter").asInt(Sampler.DEFAULT.minFilter()),
                filters.path("magFilter").asInt(Sampler.DEFAULT.magFilter()),
                filters.path("wrapS").asInt(Sampler.DEFAULT.wrapS()),
                filters.path("wrapT").asInt(Sampler.DEFAULT.wrapT()),
                ktx.path("maxLevel").asInt(Sampler.DEFAULT.maxLevel()));
        JsonNode transform = use.path("extensions").path("KHR_texture_transform");
        float[] offset = Glb.floats(transform.path("offset"), 0, 0);
        float[] scale = Glb.floats(transform.path("scale"), 1, 1);
        float sin = (float) Math.sin(Glb.number(transform, "rotation", 0));
        float cos = (float) Math.cos(Glb.number(transform, "rotation", 0));
        float[] rows = {cos * scale[0], sin * scale[1], offset[0], -sin * scale[0], cos * scale[1], offset[1]};
        int uvSet = transform.path("texCoord").asInt(use.path("texCoord").asInt());
        return new Binding(ktx.required("entry").asText(), sampler, uvSet, rows);
    }
}
