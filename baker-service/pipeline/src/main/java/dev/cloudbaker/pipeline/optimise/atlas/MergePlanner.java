package dev.cloudbaker.pipeline.optimise.atlas;

import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Shading;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which materials become one. It changes nothing. */
final class MergePlanner {
    /** How many of the groups that follow it a group is tried with, which bounds the work on hundreds of materials. */
    private static final int PARTNERS_TRIED = 24;

    /** How many times smaller sheets are tried in what is left of a page. */
    private static final int FILLING_ROUNDS = 8;

    /** What truly needs another draw, and which layers have textures. */
    private record Kind(
            RenderState surface, List<Boolean> nearest, int brightness, Set<AtlasLayer> layers, boolean atlas) {
        static Kind of(MaterialUse member) {
            Material material = member.material();
            return new Kind(
                    material.surface(),
                    MaterialGroups.filters(Stream.of(material)),
                    MaterialGroups.brightnessOf(material),
                    MaterialGroups.layersOf(Stream.of(material)),
                    member.fitsIn(MaterialUse.ONE_TILE));
        }
    }

    private final MaterialGroups groups;

    MergePlanner(MaterialGroups groups) {
        this.groups = groups;
    }

    /** As few groups as the memory rule and the page size allow. */
    List<MaterialGroup> plan(List<MaterialUse> members) {
        return GroupJoiner.join(evictWhileOverpriced(planAtAnyPrice(members)), groups);
    }

    /** One group for each kind of material, or one for each page that it takes. */
    List<MaterialGroup> planAtAnyPrice(List<MaterialUse> members) {
        Map<Kind, List<MaterialUse>> byKind = new LinkedHashMap<>();
        members.forEach(member -> byKind.computeIfAbsent(Kind.of(member), key -> new ArrayList<>())
                .add(member));
        List<MaterialGroup> plan = new ArrayList<>();
        byKind.forEach((kind, alike) -> plan.addAll(
                kind.atlas()
                        ? paged(alike)
                        : groups.sheetsOf(alike).stream()
                                .map(sheet -> groups.of(sheet.members()))
                                .toList()));
        return plan;
    }

    /**
     * Joins groups until {@code most} are left, or no two can be. This may copy out tiles, draw opaque parts as a mask,
     * give double-sided parts real backs and matte ones highlights, and pass the memory rule; each step is the one
     * that adds the least memory.
     */
    List<MaterialGroup> squeeze(List<MaterialGroup> start, int most) {
        List<MaterialGroup> plan = start;
        Map<List<MaterialUse>, Optional<MaterialGroup>> unions = new HashMap<>();
        while (plan.size() > most) {
            List<List<MaterialGroup>> options = new ArrayList<>();
            for (int a = 0; a < plan.size(); a++) {
                for (int b = a + 1; b < Math.min(plan.size(), a + 1 + PARTNERS_TRIED); b++) {
                    RenderState first = plan.get(a).surface();
                    RenderState second = plan.get(b).surface();
                    if (withHighlights(first.shading()).equals(withHighlights(second.shading()))
                            && first.blends() == second.blends()
                            && areNeighbours(plan.get(a), plan.get(b), plan)) {
                        List<MaterialGroup> pair = List.of(plan.get(a), plan.get(b));
                        List<MaterialGroup> now = plan;
                        unions.computeIfAbsent(
                                        MaterialGroup.membersOf(pair), both -> union(both, MaterialUse.FEW_TILES))
                                .ifPresent(union -> options.add(replace(now, pair, union)));
                    }
                }
            }
            Optional<List<MaterialGroup>> best = options.stream().min(Comparator.comparingLong(groups::bytes));
            if (best.isEmpty()) {
                break;
            }
            plan = best.get();
        }
        return plan;
    }

    /** Settles each atlas on the longest-lasting gutters that the memory rule allows, or else on its cheapest layout. */
    List<MaterialGroup> settle(List<MaterialGroup> start) {
        List<MaterialGroup> plan = new ArrayList<>(start);
        for (int i = 0; i < plan.size(); i++) {
            MaterialGroup group = plan.get(i);
            for (AtlasLayout layout : group.layouts()) {
                plan.set(i, group.withLayout(layout));
                if (groups.affordable(plan) || groups.atlasBytes(plan.get(i)) == groups.atlasBytes(group)) {
                    break;
                }
            }
        }
        return plan;
    }

    private static Shading withHighlights(Shading shading) {
        return shading == Shading.Plain.MATTE ? Shading.Plain.METALLIC_ROUGHNESS : shading;
    }

    /** Whether no other group must be drawn between these two. */
    private static boolean areNeighbours(MaterialGroup one, MaterialGroup other, List<MaterialGroup> plan) {
        IntSummaryStatistics both = one.renderOrders();
        both.combine(other.renderOrders());
        return both.getMin() == both.getMax()
                || plan.stream()
                        .filter(group -> !group.equals(one) && !group.equals(other))
                        .flatMap(MaterialGroup::materials)
                        .map(Material::surface)
                        .noneMatch(surface -> surface.blends()
                                && surface.renderOrder() > both.getMin()
                                && surface.renderOrder() < both.getMax());
    }

    /** One group, or as many as it takes pages. Each page takes the largest sheets that fit, and then smaller ones. */
    private List<MaterialGroup> paged(List<MaterialUse> members) {
        MaterialGroup whole = groups.of(members);
        if (whole.fits()) {
            return List.of(whole);
        }
        Map<SourceRegions, Long> left = new LinkedHashMap<>();
        whole.sheets().stream()
                .map(sheet -> Map.entry(sheet, sheet.area(new CellAlignment(3))))
                .sorted(Comparator.comparingLong(sheet -> -sheet.getValue()))
                .forEach(sheet -> left.put(sheet.getKey(), sheet.getValue()));
        List<MaterialGroup> pages = new ArrayList<>();
        while (!left.isEmpty()) {
            List<SourceRegions> page = new ArrayList<>();
            List<SourceRegions> offered = List.copyOf(left.keySet());
            for (int round = 0; round < FILLING_ROUNDS && !offered.isEmpty(); round++) {
                List<SourceRegions> taken = offered.subList(0, howManyFit(page, offered));
                page.addAll(taken);
                taken.forEach(left::remove);
                // Sheets of nearly the size of the one that did not fit would only use up the rounds.
                long refused = taken.size() < offered.size() ? left.getOrDefault(offered.get(taken.size()), 0L) : 0;
                offered = left.keySet().stream()
                        .filter(sheet -> left.getOrDefault(sheet, 0L) < 0.75 * refused)
                        .toList();
            }
            pages.add(onOnePage(page, List.of()));
        }
        return pages;
    }

    /** How many of the first sheets go on a page with others. Each attempt packs it anew, so steps double, then halve. */
    private int howManyFit(List<SourceRegions> page, List<SourceRegions> offered) {
        int fitting = page.isEmpty() ? 1 : 0;
        int tooMany = offered.size() + 1;
        while (tooMany - fitting > 1) {
            int count = Math.min(2 * fitting + 1, (fitting + tooMany) / 2);
            if (onOnePage(page, offered.subList(0, count)).fits()) {
                fitting = count;
            } else {
                tooMany = count;
            }
        }
        return fitting;
    }

    private MaterialGroup onOnePage(List<SourceRegions> some, List<SourceRegions> more) {
        return groups.of(Stream.concat(some.stream(), more.stream())
                .flatMap(sheet -> sheet.members().stream())
                .toList());
    }

    private List<MaterialGroup> evictWhileOverpriced(List<MaterialGroup> start) {
        record Eviction(MaterialGroup group, double loss) {}
        List<MaterialGroup> plan = new ArrayList<>(start);
        for (List<MaterialGroup> overpriced = groups.overpriced(plan);
                !overpriced.isEmpty();
                overpriced = groups.overpriced(plan)) {
            Set<TextureUse> kept = MaterialGroups.kept(plan);
            Eviction worst = overpriced.stream()
                    .flatMap(group ->
                            group.sheets().stream().map(sheet -> new Eviction(group, groups.loss(sheet, group, kept))))
                    .max(Comparator.comparingDouble(Eviction::loss))
                    .orElseThrow();
            // A large atlas loses several at once, as each attempt packs it anew.
            MaterialGroup dearest = worst.group();
            List<SourceRegions> evicted = dearest.sheets().stream()
                    .sorted(Comparator.comparingDouble(sheet -> -groups.loss(sheet, dearest, kept)))
                    .limit(1 + dearest.sheets().size() / 16)
                    .toList();
            plan.remove(dearest);
            plan.addAll(paged(dearest.sheets().stream()
                    .filter(sheet -> !evicted.contains(sheet))
                    .flatMap(sheet -> sheet.members().stream())
                    .toList()));
            evicted.forEach(sheet -> plan.add(groups.of(sheet.members())));
        }
        return plan;
    }

    private Optional<MaterialGroup> union(List<MaterialUse> members, double tiles) {
        return groups.canJoin(members, tiles)
                ? Optional.of(groups.of(members)).filter(MaterialGroup::fits)
                : Optional.empty();
    }

    private static List<MaterialGroup> replace(
            List<MaterialGroup> plan, List<MaterialGroup> pair, MaterialGroup union) {
        return plan.stream()
                .filter(group -> !group.equals(pair.get(1)))
                .map(group -> group.equals(pair.get(0)) ? union : group)
                .toList();
    }
}
