package dev.cloudbaker.pipeline.optimise.atlas;

import dev.cloudbaker.pipeline.geometry.DisjointSets;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.texture.plan.TextureSizes;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Forms groups for one platform, and says what their atlases cost. */
final class MaterialGroups {
    /** An atlas may take this many times the memory of the textures that it replaces. */
    static final double MOST_GROWTH = 1.25;

    /** Images from this size on would shimmer at a distance with only two mips. */
    private static final int LARGE_SIDE = 512;

    /** Emission that differs by more than this factor would lose its dim end in eight bits. */
    private static final double EMISSION_RANGE = 64;

    /** All that decides a member's texels: members that agree in it can share cells. */
    private record Texels(Map<TextureSlot, Texture> textures, List<Tint> tints, boolean alpha) {}

    private final TextureSizes sizes;
    private final Map<List<MaterialUse>, SourceRegions> sheets = new HashMap<>();
    private final IdentityHashMap<AtlasLayout, Long> costs = new IdentityHashMap<>();

    MaterialGroups(TextureSizes sizes) {
        this.sizes = sizes;
    }

    static Set<AtlasLayer> layersOf(Stream<Material> materials) {
        return materials
                .flatMap(material -> material.textures().keySet().stream())
                .map(AtlasLayer::of)
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(AtlasLayer.class)));
    }

    /** The sheets that members would make as one group. */
    List<SourceRegions> sheetsOf(List<MaterialUse> members) {
        Set<AtlasLayer> layers = layersOf(members.stream().map(MaterialUse::material));
        Map<Texels, List<MaterialUse>> byTexels = new LinkedHashMap<>();
        members.forEach(member -> byTexels.computeIfAbsent(texels(member.material(), layers), key -> new ArrayList<>())
                .add(member));
        return byTexels.values().stream()
                .map(alike -> sheets.computeIfAbsent(alike, key -> new SourceRegions(key, sizes)))
                .toList();
    }

    /** The members must make one sheet, or all fit in an atlas. */
    MaterialGroup of(List<MaterialUse> members) {
        List<SourceRegions> own = sheetsOf(members);
        boolean large = own.stream()
                .anyMatch(sheet -> Math.max(sheet.size().width(), sheet.size().height()) >= LARGE_SIDE);
        List<AtlasLayout> layouts = own.size() == 1
                ? List.of()
                : Stream.of(5, 4, 3, 2)
                        .filter(mip -> mip > 2 || !large)
                        .flatMap(mip ->
                                AtlasLayout.of(
                                        own,
                                        new CellAlignment(mip),
                                        sizes.platform().largestAtlas())
                                        .stream())
                        .toList();
        return new MaterialGroup(members, layersOf(members.stream().map(MaterialUse::material)), own, layouts);
    }

    /** Whether members can be one group, in an atlas that copies out at most this many tiles or without one. */
    boolean canJoin(List<MaterialUse> members, double tiles) {
        boolean alike = members.stream()
                        .map(MaterialUse::material)
                        .filter(material -> material.factors().emissive().peak() > 0)
                        .map(MaterialGroups::brightnessOf)
                        .distinct()
                        .count()
                <= 1;
        return alike
                && (sheetsOf(members).size() == 1
                        || (members.stream().allMatch(member -> member.fitsIn(tiles))
                                && filters(members.stream().map(MaterialUse::material))
                                                .size()
                                        <= 1));
    }

    static List<Boolean> filters(Stream<Material> materials) {
        return materials
                .flatMap(material -> material.textures().values().stream())
                .map(texture -> texture.sampler().nearest())
                .distinct()
                .toList();
    }

    static int brightnessOf(Material material) {
        return (int)
                (StrictMath.log(Math.max(1, 2.0 * material.factors().emissive().peak()))
                        / StrictMath.log(EMISSION_RANGE));
    }

    /** The texture memory of a group's atlas, laid out in the cheapest way. */
    long atlasBytes(MaterialGroup group) {
        return group.layouts().stream()
                .mapToLong(layout -> costs.computeIfAbsent(
                        layout,
                        key -> group.pages(layout).values().stream()
                                .collect(Collectors.toMap(
                                        AtlasPage::contentKey,
                                        page -> sizes.platform()
                                                .smallestTextureFormat()
                                                .gpuBytes(page.width(), page.height()),
                                        Math::max))
                                .values()
                                .stream()
                                .mapToLong(Long::longValue)
                                .sum()))
                .min()
                .orElse(0);
    }

    /** The texture memory of a whole plan, palettes apart. */
    long bytes(List<MaterialGroup> plan) {
        return plan.stream().mapToLong(this::atlasBytes).sum()
                + kept(plan).stream().mapToLong(sizes::bytes).sum();
    }

    /** The creator's textures that a plan still needs as they are. */
    static Set<TextureUse> kept(List<MaterialGroup> plan) {
        return plan.stream()
                .filter(group -> !group.needsAtlas())
                .flatMap(MaterialGroup::sourceTextures)
                .collect(Collectors.toSet());
    }

    /** Whether every family of atlases is worth its memory. */
    boolean affordable(List<MaterialGroup> plan) {
        return overpriced(plan).isEmpty();
    }

    /** The atlases that cost too much. Those that share a source are judged together, as only together they replace it. */
    List<MaterialGroup> overpriced(List<MaterialGroup> plan) {
        List<MaterialGroup> atlases =
                plan.stream().filter(MaterialGroup::needsAtlas).toList();
        DisjointSets families = new DisjointSets(atlases.size());
        Map<TextureUse, Integer> firstUser = new HashMap<>();
        for (int i = 0; i < atlases.size(); i++) {
            int user = i;
            atlases.get(i)
                    .sourceTextures()
                    .forEach(use -> families.join(user, firstUser.computeIfAbsent(use, key -> user)));
        }
        long[] cost = new long[atlases.size()];
        long[] replaced = new long[atlases.size()];
        Set<TextureUse> kept = kept(plan);
        firstUser.forEach((use, user) -> replaced[families.find(user)] += kept.contains(use) ? 0 : sizes.bytes(use));
        IntStream.range(0, cost.length).forEach(i -> cost[families.find(i)] += atlasBytes(atlases.get(i)));
        return IntStream.range(0, cost.length)
                .filter(i -> cost[families.find(i)] > MOST_GROWTH * replaced[families.find(i)])
                .mapToObj(atlases::get)
                .toList();
    }

    /** About how much more memory a sheet takes in its atlas than it frees. */
    double loss(SourceRegions sheet, MaterialGroup group, Set<TextureUse> kept) {
        long freed = TextureUse.allOf(sheet.material())
                .distinct()
                .filter(use -> !kept.contains(use))
                .map(sizes::of)
                .mapToLong(size -> (long) size.width() * size.height())
                .sum();
        return (double) sheet.area(new CellAlignment(3)) * group.layers().size() / Math.max(1, freed);
    }

    private static Texels texels(Material material, Set<AtlasLayer> layers) {
        // A palette needs a free UV set. Without one, the factors that it would hold must agree.
        boolean noPalette = material.textures().values().stream().anyMatch(texture -> texture.uvSet() == 1);
        Factors ones = new Factors(Colour.WHITE, 1, 1, Colour.WHITE, 1, 1);
        List<Tint> tints = TextureSlot.MAPPED.stream()
                .filter(slot -> noPalette || layers.contains(AtlasLayer.of(slot)))
                .map(slot -> Tint.of(slot, material.factors(), ones))
                .toList();
        return new Texels(
                material.textures(),
                tints,
                material.textures().containsKey(TextureSlot.BASE_COLOUR)
                        && material.surface().alphaMode() != RenderState.AlphaMode.OPAQUE);
    }
}
