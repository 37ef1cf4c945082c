package dev.cloudbaker.pipeline.optimise.atlas;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.texture.plan.TextureSizes;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Merges a scene's materials for one platform, and notes what it did and what it left. */
public final class MaterialMerger {
    /** An avatar's images shrink by this factor at a time, when only a smaller atlas keeps its rules. */
    private static final double SHRINK = 0.8;

    private static final int MOST_SHRINKS = 6;

    /** The scene with its new materials, and the sizes that its atlases were laid out for. */
    public record Merged(Scene scene, TextureSizes sizes) {}

    private record Plan(List<MaterialGroup> groups, MaterialGroups costs, TextureSizes sizes) {}

    private MaterialMerger() {}

    /** The scene's primitives have all their levels already, as an atlas holds what any level uses. */
    public static Merged merge(Scene scene, ModType type, TextureSizes sizes, Notes notes) {
        ToonTable toons = new ToonTable(scene, type, notes);
        Scene alike = scene.mapPrimitives(toons::fold);
        List<MaterialUse> members = MaterialUse.of(alike.primitives());
        MaterialGroups groups = new MaterialGroups(sizes);
        Plan plan = new Plan(new MergePlanner(groups).plan(members), groups, sizes);
        if (type == ModType.AVATAR
                && !sizes.platform().allows(Rule.AVATAR_MATERIALS, plan.groups().size())) {
            plan = forAvatar(members, plan, notes);
        }
        if (!sizes.platform().allows(Rule.DRAW_CALLS, plan.groups().size())) {
            plan = forDraws(members, plan, notes);
        }
        List<MaterialGroup> settled = new MergePlanner(plan.costs()).settle(plan.groups());
        Map<Primitive, Primitive> folded = new HashMap<>();
        for (MaterialGroup group : settled) {
            folded.putAll(new MergedMaterial(group).primitives());
            noteMerged(group, notes);
        }
        noteApart(settled, notes);
        return new Merged(OrderedLayers.replace(alike, folded, notes).mapPrimitives(toons::withMatcaps), plan.sizes());
    }

    /** Hundreds of tiny images are mostly gutter in an atlas, and still better off there than over the draw budget. */
    private static Plan forDraws(List<MaterialUse> members, Plan plain, Notes notes) {
        PlatformProfile platform = plain.sizes().platform();
        List<MaterialGroup> packed = new MergePlanner(plain.costs()).planAtAnyPrice(members);
        if (!platform.allows(Rule.DRAW_CALLS, packed.size())
                || !platform.allows(Rule.TEXTURE_MEMORY, plain.costs().bytes(packed))) {
            return plain;
        }
        plain.costs().overpriced(packed).stream()
                .flatMap(MaterialGroup::materials)
                .forEach(material -> notes.add(
                        "To keep the draw-call budget, these materials share an atlas although it takes over 1.25 times their memory",
                        material.name()));
        return new Plan(packed, plain.costs(), plain.sizes());
    }

    /** The plan that keeps the rule on materials at the largest size, or the plain one if there is none. */
    private static Plan forAvatar(List<MaterialUse> members, Plan plain, Notes notes) {
        PlatformProfile platform = plain.sizes().platform();
        int most = (int) platform.limit(Rule.AVATAR_MATERIALS);
        List<Image> images = members.stream()
                .flatMap(member -> TextureUse.allOf(member.material()))
                .map(TextureUse::image)
                .distinct()
                .toList();
        long mostBytes =
                Math.max(platform.limit(Rule.TEXTURE_MEMORY), plain.costs().bytes(plain.groups()));
        for (int shrinks = 0; shrinks <= MOST_SHRINKS; shrinks++) {
            double scale = StrictMath.pow(SHRINK, shrinks);
            TextureSizes sizes = shrinks == 0 ? plain.sizes() : plain.sizes().scaled(images, scale);
            MaterialGroups groups = new MaterialGroups(sizes);
            MergePlanner planner = new MergePlanner(groups);
            List<MaterialGroup> squeezed = planner.squeeze(planner.plan(members), most);
            if (squeezed.size() <= most && groups.bytes(squeezed) <= mostBytes) {
                if (shrinks > 0) {
                    notes.add(String.format(
                            Locale.ROOT,
                            "To come down to %d materials within the page size and the texture budget, the avatar's textures were scaled to %.0f%% of their width and height.",
                            most,
                            100 * scale));
                }
                groups.overpriced(squeezed).stream()
                        .flatMap(MaterialGroup::materials)
                        .forEach(material -> notes.add(
                                "To keep the limit on an avatar's materials, these share an atlas although it takes over 1.25 times their memory",
                                material.name()));
                return new Plan(squeezed, groups, sizes);
            }
        }
        return plain;
    }

    private static void noteMerged(MaterialGroup group, Notes notes) {
        List<Material> materials = group.materials().distinct().toList();
        RenderState surface = group.surface();
        String shared = howMerged(group);
        for (Material material : materials.size() > 1 ? materials : List.<Material>of()) {
            notes.add(shared, material.name());
            if (material.surface().doubleSided() && !surface.doubleSided()) {
                notes.add(
                        "To share a material with one-sided parts, these double-sided ones got real back faces, which doubles their triangles",
                        material.name());
            }
            if (!material.surface().shading().equals(surface.shading())) {
                notes.add(
                        "To share a material with glossy parts, these lost their specular factor of 0",
                        material.name());
            }
            if (material.surface().writesDepth() != surface.writesDepth()) {
                notes.add("To share a material with blended parts that write depth, these now do too", material.name());
            }
            if (material.surface().alphaMode() != surface.alphaMode()) {
                notes.add(
                        "To share a material with cut-outs, these opaque ones are drawn as a mask that cuts nothing",
                        material.name());
            }
        }
    }

    private static String howMerged(MaterialGroup group) {
        if (!group.needsAtlas()) {
            return "These materials differed only in their factors, which were folded into vertex colours or a palette";
        }
        AtlasLayout layout = group.layouts().get(0);
        int halvings = group.layers().stream().mapToInt(layout::halvings).max().orElseThrow();
        return String.format(
                Locale.ROOT,
                "These materials share an atlas of %d × %d, in which nothing bleeds down to mip %d",
                layout.width(),
                layout.height(),
                layout.grid().lastMip() - halvings);
    }

    private static void noteApart(List<MaterialGroup> plan, Notes notes) {
        Map<RenderState, List<MaterialGroup>> bySurface = plan.stream()
                .collect(Collectors.groupingBy(MaterialGroup::surface, LinkedHashMap::new, Collectors.toList()));
        for (List<MaterialGroup> peers : plan.size() > 1 ? bySurface.values() : List.<List<MaterialGroup>>of()) {
            if (peers.size() == 1) {
                notes.add(
                        "These materials need a draw of their own, as no other has their alpha mode, sidedness, lighting and render order",
                        peers.get(0).name());
                continue;
            }
            List<MaterialGroup> untiled = peers.stream()
                    .filter(group -> group.members().stream().allMatch(member -> member.fitsIn(MaterialUse.ONE_TILE)))
                    .toList();
            for (MaterialGroup group : untiled.size() > 1 ? untiled : List.<MaterialGroup>of()) {
                notes.add(
                        "These materials stay apart, as one atlas would take over 1.25 times their memory, pass the page size, or mix unlike filters or emission",
                        group.name());
            }
            peers.stream()
                    .filter(group -> !group.needsAtlas())
                    .flatMap(group -> group.members().stream())
                    .filter(member -> !member.fitsIn(MaterialUse.ONE_TILE))
                    .forEach(member -> notes.add(
                            MaterialUse.hasTwoLayouts(member.material())
                                    ? "These materials stay out of atlases, as their textures use two UV mappings or two kinds of filter"
                                    : "Where these materials tile or scroll their textures, they stay out of atlases",
                            member.material().name()));
        }
    }
}
