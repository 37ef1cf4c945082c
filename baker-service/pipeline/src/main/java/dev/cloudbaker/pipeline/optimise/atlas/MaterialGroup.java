package dev.cloudbaker.pipeline.optimise.atlas;

import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Shading;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Members that become one material. With one sheet they keep their textures; with several they need an atlas.
 *
 * @param layers those in which any member has a texture
 * @param layouts every way to lay the atlas out on one page, the longest-lasting gutters first
 */
record MaterialGroup(
        List<MaterialUse> members, Set<AtlasLayer> layers, List<SourceRegions> sheets, List<AtlasLayout> layouts) {
    static List<MaterialUse> membersOf(List<MaterialGroup> some) {
        return some.stream().flatMap(group -> group.members().stream()).toList();
    }

    boolean needsAtlas() {
        return sheets.size() > 1;
    }

    /** False for an atlas that is larger than a page. */
    boolean fits() {
        return !needsAtlas() || !layouts.isEmpty();
    }

    MaterialGroup withLayout(AtlasLayout layout) {
        return new MaterialGroup(members, layers, sheets, List.of(layout));
    }

    Stream<Material> materials() {
        return members.stream().map(MaterialUse::material);
    }

    /** The textures that its members have as the creator made them. */
    Stream<TextureUse> sourceTextures() {
        return materials().flatMap(TextureUse::allOf).distinct();
    }

    /** The name of the member with the most triangles, and how many more materials there are. */
    String name() {
        long more = materials().distinct().count() - 1;
        Material heaviest = members.stream()
                .max(Comparator.comparingLong(member -> member.primitives().stream()
                        .mapToLong(primitive -> primitive.triangles(0))
                        .sum()))
                .orElseThrow()
                .material();
        return heaviest.name() + (more > 0 ? " and " + more + " more" : "");
    }

    /** The state that can draw every member: a mask, one-sided or writing depth if any is, and matte only if all are. */
    RenderState surface() {
        RenderState first = members.get(0).material().surface();
        List<RenderState> masks = materials()
                .map(Material::surface)
                .filter(surface -> surface.alphaMode() == RenderState.AlphaMode.MASK)
                .toList();
        float cutoff =
                masks.stream().map(RenderState::alphaCutoff).min(Float::compare).orElse(0f);
        return new RenderState(
                masks.isEmpty() ? first.alphaMode() : RenderState.AlphaMode.MASK,
                Math.min(1, cutoff),
                materials().allMatch(material -> material.surface().doubleSided()),
                materials().allMatch(material -> material.surface().shading().equals(first.shading()))
                        ? first.shading()
                        : Shading.Plain.METALLIC_ROUGHNESS,
                // Not 0 if any member's is not, which marks its triangles as being in order.
                renderOrders().getMax() != 0
                        ? renderOrders().getMax()
                        : renderOrders().getMin(),
                materials().anyMatch(material -> material.surface().writesDepth()));
    }

    IntSummaryStatistics renderOrders() {
        return materials()
                .mapToInt(material -> material.surface().renderOrder())
                .summaryStatistics();
    }

    /** Factors of which each member's are a share. */
    Factors factors() {
        List<Colour> bases = materials()
                .map(material -> material.factors().baseColour())
                .distinct()
                .toList();
        Colour emissive = new Colour(
                most(factors -> factors.emissive().red()),
                most(factors -> factors.emissive().green()),
                most(factors -> factors.emissive().blue()),
                1);
        return new Factors(
                bases.size() == 1 ? bases.get(0) : Colour.WHITE,
                most(Factors::metallic),
                most(Factors::roughness),
                emissive,
                most(Factors::normalScale),
                most(Factors::occlusionStrength));
    }

    /** The atlas's pages under one layout. */
    Map<AtlasLayer, AtlasPage> pages(AtlasLayout layout) {
        Map<AtlasLayer, AtlasPage> pages = new EnumMap<>(AtlasLayer.class);
        Factors shared = factors();
        layers.forEach(layer ->
                pages.put(layer, new AtlasPage("atlas of " + layer.label() + " for " + name(), layout, layer, shared)));
        return pages;
    }

    private float most(Function<Factors, Float> factor) {
        return materials()
                .map(material -> factor.apply(material.factors()))
                .max(Float::compare)
                .orElseThrow();
    }
}
