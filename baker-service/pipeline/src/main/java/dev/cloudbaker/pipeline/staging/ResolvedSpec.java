package dev.cloudbaker.pipeline.staging;

import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pack.profile.Viewpoint;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.read.intake.ImageSettings;
import dev.cloudbaker.pipeline.read.intake.ModSpec;
import dev.cloudbaker.pipeline.read.intake.NodeSettings;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.steering.NameLookup;
import dev.cloudbaker.pipeline.steering.Steering;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * What the creator asks of a model, with names resolved.
 *
 * @param nodes each source node's settings, or none if nothing is stated
 * @param images by content key
 * @param keep the source nodes that must survive, those of the slots included
 */
public record ResolvedSpec(
        ModType type,
        Set<Integer> keep,
        Map<SkinSlot, Integer> slots,
        List<Particles> effects,
        ModSpec.Player player,
        Viewpoint viewpoint,
        List<NodeSettings> nodes,
        Map<String, ImageSettings> images,
        Show show) {
    /** An emitter, its image, and the node that it sits on. */
    public record Particles(
            ModSpec.Emitter emitter,
            @Nullable Image image,
            @Nullable Integer node) {}

    /** A mod without a {@code mod.json}. */
    public static ResolvedSpec of(ModType type) {
        return of(type, Set.of(), Map.of(), List.of());
    }

    /** A mod that says nothing of the player, and may be seen from anywhere. */
    public static ResolvedSpec of(
            ModType type, Set<Integer> keep, Map<SkinSlot, Integer> slots, List<Particles> effects) {
        return new ResolvedSpec(
                type, keep, slots, effects, ModSpec.Player.UNSTATED, Viewpoint.FREE, List.of(), Map.of(), Show.NONE);
    }

    /** Resolves a {@code mod.json} against its model, and refuses a name that no node has. */
    public static ResolvedSpec of(
            ModType type, ModSpec spec, Steering steering, Function<String, Image> images, Profile profile) {
        Scene scene = steering.scene();
        NameLookup names = new NameLookup(
                "node", steering.allLevels().nodes().stream().map(Node::name).toList());
        Set<Integer> keep = new TreeSet<>();
        spec.keep().forEach(name -> keep.addAll(names.find(name, "keep")));
        Map<SkinSlot, Integer> slots = SlotNodes.resolve(spec.slots(), scene, names);
        keep.addAll(slots.values());
        List<Particles> effects = new ArrayList<>();
        for (ModSpec.Emitter emitter : spec.effects()) {
            Integer node = emitter.node() == null ? null : SlotNodes.one(emitter.node(), "effects", scene, names);
            if (node != null && type == ModType.SKIN && SlotNodes.holding(node, slots, scene) == null) {
                throw Refusal.bad(
                        "mod.json",
                        "effect \"" + emitter.name() + "\" sits on \"" + emitter.node() + "\", which no hand holds",
                        "Name a node of what is held, or use \"on\": \"hit\" for targets");
            }
            Optional.ofNullable(node).ifPresent(keep::add);
            effects.add(
                    new Particles(emitter, emitter.texture() == null ? null : images.apply(emitter.texture()), node));
        }
        // A game that moves its camera needs every pack whole, whatever a creator expects.
        Viewpoint viewpoint = spec.viewpoint() == Viewpoint.FREE ? Viewpoint.FREE : profile.viewpoint();
        return new ResolvedSpec(
                type,
                keep,
                slots,
                effects,
                spec.player(),
                viewpoint,
                steering.nodes(),
                steering.images(),
                new Show(List.of(), List.of(), List.of(), spec.replacesTrack()));
    }

    /** This, for a model that reading moved from where its creator has it. */
    public ResolvedSpec inAModelMovedBy(Vector3dc shift) {
        return new ResolvedSpec(
                type, keep, slots, effects, player.inAModelMovedBy(shift), viewpoint, nodes, images, show);
    }

    public ResolvedSpec withShow(Show other) {
        return new ResolvedSpec(type, keep, slots, effects, player, viewpoint, nodes, images, other);
    }

    /** The qualities that are stated for images, by content key. */
    public Map<String, TextureQuality> qualities() {
        Map<String, TextureQuality> qualities = new HashMap<>();
        images.forEach((image, settings) -> qualities.computeIfAbsent(image, key -> settings.quality()));
        return qualities;
    }

    /** The settings of one of the source's nodes, with those that it inherits. */
    public NodeSettings node(int node) {
        return node < nodes.size() ? nodes.get(node) : NodeSettings.UNSTATED;
    }

    /** Whether it is an environment that is seen only from the play area. */
    public boolean isSeenFromOneSpot() {
        return type == ModType.ENVIRONMENT && viewpoint == Viewpoint.FIXED;
    }

    /** Which nodes lie at or below one. */
    public static IntPredicate under(Scene scene, int top) {
        BitSet below = new BitSet();
        below.set(top);
        for (int node = top + 1; node < scene.nodes().size(); node++) {
            int parent = scene.nodes().get(node).parent();
            below.set(node, parent != Node.NO_PARENT && below.get(parent));
        }
        return below::get;
    }

    /** The source nodes of the slots that a chart draws many times. */
    public List<Integer> repeatedSlots() {
        return Stream.of(SkinSlot.TARGET, SkinSlot.OBSTACLE, SkinSlot.WALL, SkinSlot.ARROW)
                .map(slots::get)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The most particles that are alive at once. */
    public long particles() {
        return effects.stream().mapToLong(effect -> effect.emitter().count()).sum();
    }

    public List<Image> particleImages() {
        return effects.stream().map(Particles::image).filter(Objects::nonNull).toList();
    }
}
