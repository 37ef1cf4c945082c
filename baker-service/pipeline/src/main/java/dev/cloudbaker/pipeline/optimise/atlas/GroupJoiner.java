package dev.cloudbaker.pipeline.optimise.atlas;

import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Joins groups of one render state wherever the memory rule allows. Groups are indexed by what they can join and by the
 * textures that they use, so an attempt costs the same in a scene of ten materials as in one of thousands.
 */
final class GroupJoiner {
    /** How many of the largest groups are looked at as partners, and how many of those are laid out with it. */
    private static final int PARTNERS_SEEN = 64;

    private static final int PARTNERS_TRIED = 12;

    /** Each attempt packs an atlas anew, so it takes no more partners once this many sheets were packed for it. */
    private static final int MOST_SHEETS_PACKED = 10_000;

    private static final Comparator<Entry> LARGEST_FIRST = Comparator.<Entry>comparingInt(
                    entry -> -entry.group.sheets().size())
            .thenComparingInt(entry -> entry.position);

    /** A group at its position in the plan. Equal only to itself. */
    private static final class Entry {
        final MaterialGroup group;
        final int position;
        final RenderState surface;
        int sheetsPacked;

        Entry(MaterialGroup group, int position) {
            this.group = group;
            this.position = position;
            this.surface = group.surface();
        }
    }

    /** What groups must have in common to be joined without an atlas. */
    private record Textured(RenderState surface, Map<TextureSlot, Texture> textures) {}

    private final MaterialGroups groups;
    private final SortedSet<Entry> plan = new TreeSet<>(Comparator.comparingInt(entry -> entry.position));
    private final Map<RenderState, SortedSet<Entry>> untiled = new HashMap<>();
    private final Map<Textured, SortedSet<Entry>> byTextures = new HashMap<>();
    private final Map<TextureUse, SortedSet<Entry>> atlasesUsing = new HashMap<>();
    private final Map<TextureUse, SortedSet<Entry>> othersUsing = new HashMap<>();

    private GroupJoiner(MaterialGroups groups) {
        this.groups = groups;
    }

    /** The plan must be affordable, and stays so. */
    static List<MaterialGroup> join(List<MaterialGroup> start, MaterialGroups groups) {
        GroupJoiner joiner = new GroupJoiner(groups);
        start.forEach(group -> joiner.add(new Entry(group, joiner.plan.size())));
        for (int before = Integer.MAX_VALUE; joiner.plan.size() < before; ) {
            before = joiner.plan.size();
            Set<Entry> joined = new HashSet<>();
            for (Entry entry : List.copyOf(joiner.plan)) {
                if (!joined.contains(entry)) {
                    joiner.joinToAPartner(entry).ifPresent(joined::add);
                }
            }
        }
        return joiner.plan.stream().map(entry -> entry.group).toList();
    }

    /** The partner, if one was found. Their union takes its position. */
    private Optional<Entry> joinToAPartner(Entry entry) {
        for (Entry partner : partnersOf(entry)) {
            MaterialGroup union = groups.of(MaterialGroup.membersOf(List.of(partner.group, entry.group)));
            partner.sheetsPacked += partner.group.sheets().size();
            if (union.fits() && groups.affordable(relatedTo(union, Set.of(entry, partner)))) {
                remove(entry);
                remove(partner);
                Entry joined = new Entry(union, partner.position);
                joined.sheetsPacked = partner.sheetsPacked;
                add(joined);
                return Optional.of(partner);
            }
            if (partner.group.needsAtlas() && partner.sheetsPacked > MOST_SHEETS_PACKED) {
                partnerSets(partner).forEach(partners -> partners.remove(partner));
            }
        }
        return Optional.empty();
    }

    private List<Entry> partnersOf(Entry entry) {
        return partnerSets(entry)
                .flatMap(partners -> partners.stream().limit(PARTNERS_SEEN))
                .distinct()
                .sorted(LARGEST_FIRST)
                .filter(other -> !other.equals(entry)
                        && groups.canJoin(
                                MaterialGroup.membersOf(List.of(other.group, entry.group)), MaterialUse.ONE_TILE))
                .limit(PARTNERS_TRIED)
                .toList();
    }

    /**
     * All of the plan that decides whether a union is affordable: the atlases that share sources with it, directly or
     * not, and a group for each of their sources that is still needed as it is. Joining makes no other atlas dearer.
     */
    private List<MaterialGroup> relatedTo(MaterialGroup union, Set<Entry> replaced) {
        List<MaterialGroup> related = new ArrayList<>(List.of(union));
        Set<Entry> seen = new HashSet<>(replaced);
        Set<TextureUse> followed = new HashSet<>();
        for (int next = 0; next < related.size(); next++) {
            if (related.get(next).needsAtlas()) {
                for (TextureUse use :
                        related.get(next).sourceTextures().filter(followed::add).toList()) {
                    Stream<Entry> keeper = listed(othersUsing, use).stream()
                            .filter(other -> !replaced.contains(other))
                            .limit(1);
                    Stream.concat(listed(atlasesUsing, use).stream(), keeper)
                            .filter(seen::add)
                            .forEach(other -> related.add(other.group));
                }
            }
        }
        return related;
    }

    private void add(Entry entry) {
        setsOf(entry).forEach(set -> set.add(entry));
    }

    private void remove(Entry entry) {
        setsOf(entry).forEach(set -> set.remove(entry));
    }

    private Stream<SortedSet<Entry>> setsOf(Entry entry) {
        Map<TextureUse, SortedSet<Entry>> users = entry.group.needsAtlas() ? atlasesUsing : othersUsing;
        return Stream.concat(
                Stream.concat(Stream.of(plan), partnerSets(entry)),
                entry.group.sourceTextures().map(use -> listed(users, use)));
    }

    /** The sets that a group is in as a partner, which also hold all that it could join. */
    private Stream<SortedSet<Entry>> partnerSets(Entry entry) {
        Stream.Builder<SortedSet<Entry>> sets = Stream.builder();
        if (entry.group.members().stream().allMatch(member -> member.fitsIn(MaterialUse.ONE_TILE))) {
            sets.add(listed(untiled, entry.surface));
        }
        if (!entry.group.needsAtlas()) {
            sets.add(listed(
                    byTextures,
                    new Textured(
                            entry.surface,
                            entry.group.sheets().get(0).material().textures())));
        }
        return sets.build();
    }

    private static <K> SortedSet<Entry> listed(Map<K, SortedSet<Entry>> index, K key) {
        return index.computeIfAbsent(key, unused -> new TreeSet<>(LARGEST_FIRST));
    }
}
