package dev.cloudbaker.pipeline.optimise.platform;

import dev.cloudbaker.pack.manifest.Costs;
import dev.cloudbaker.pack.manifest.Effect;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.geometry.Outlines;
import dev.cloudbaker.pipeline.geometry.StoredSize;
import dev.cloudbaker.pipeline.optimise.atlas.MaterialMerger;
import dev.cloudbaker.pipeline.optimise.batching.BatchedScene;
import dev.cloudbaker.pipeline.optimise.batching.Batcher;
import dev.cloudbaker.pipeline.optimise.batching.BatchingLevel;
import dev.cloudbaker.pipeline.optimise.batching.IdleBones;
import dev.cloudbaker.pipeline.optimise.batching.IdleTargets;
import dev.cloudbaker.pipeline.optimise.lod.LodChain;
import dev.cloudbaker.pipeline.optimise.quantise.Quantiser;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.EffectPlaces;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import dev.cloudbaker.pipeline.texture.plan.TexturePlan;
import dev.cloudbaker.pipeline.texture.plan.TextureSizes;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model with its materials merged and its draws batched for one platform.
 *
 * @param pieces the scene just before batching, whose nodes are still the creator's
 * @param batched what the pack draws, quantised
 * @param notes what was done to get here
 */
public record PlatformScene(
        PlatformPlan plan, Scene pieces, BatchedScene batched, TexturePlan textures, Costs costs, List<String> notes) {

    private static final List<Rule> COUNTING_OUTLINES =
            List.of(Rule.DRAW_CALLS, Rule.TRIANGLES, Rule.SLOT_TRIANGLES, Rule.GEOMETRY_MEMORY);

    /** Merges, batches and counts. Outlines are the first thing to go for a budget. */
    public static PlatformScene of(PlatformPlan plan) {
        PlatformScene whole = build(plan);
        return COUNTING_OUTLINES.stream().allMatch(whole::keeps) ? whole : whole.withoutOutlines();
    }

    PlatformScene withoutOutlines() {
        return hasOutlines() ? build(plan.withoutOutlines()) : this;
    }

    /** Whether it has outlines that go before any detail does. They do on a platform that prefers a lower level, as mobile does. */
    public boolean outlinesGoFirst() {
        return platform().startingLod() > 0 && hasOutlines();
    }

    private boolean hasOutlines() {
        return scene().materials().stream()
                .anyMatch(material -> material.surface().isOutline());
    }

    /** Batching gives up more only as far as the draw-call budget needs. */
    private static PlatformScene build(PlatformPlan plan) {
        ResolvedSpec spec = plan.staging().spec();
        TextureSizes sizes = plan.sizes();
        Scene levels = plan.lods().scene();
        PlatformProfile platform = sizes.platform();
        Notes materialNotes = new Notes();
        MaterialMerger.Merged merged = MaterialMerger.merge(levels, spec.type(), sizes, materialNotes);
        Scene rigged = IdleTargets.drop(IdleBones.drop(merged.scene(), spec.keep(), materialNotes), materialNotes);
        Scene pieces = plan.outlines() ? Outlines.add(rigged) : Outlines.leaveOut(rigged);
        if (!plan.outlines()) {
            materialNotes.add(
                    "Toon outlines draw their triangles a second time, and were left out to make room in the budget.");
        }

        BatchedScene batched = null;
        Notes batchNotes = new Notes();
        for (BatchingLevel effort : BatchingLevel.values()) {
            if (effort == BatchingLevel.NATURAL && spec.type() != ModType.ENVIRONMENT) {
                continue;
            }
            Notes notes = new Notes();
            BatchedScene attempt = Batcher.batch(pieces, spec.keep(), effort, notes);
            boolean enough = platform.allows(Rule.DRAW_CALLS, drawCalls(attempt.scene(), spec));
            // A sacrifice that does not reach the budget, or that breaks another, is not made.
            if (batched == null
                    || (enough
                            && StoredSize.of(attempt.scene(), plan.startingLod())
                                    <= Math.max(
                                            platform.limit(Rule.GEOMETRY_MEMORY),
                                            StoredSize.of(batched.scene(), plan.startingLod())))) {
                batched = attempt;
                batchNotes = notes;
                if (enough) {
                    break;
                }
            }
        }
        Scene stored = Quantiser.apply(
                Objects.requireNonNull(batched).scene(),
                spec.type(),
                plan.staging().scale(),
                plan.startingLod());
        Scene scene = spec.type() == ModType.ENVIRONMENT
                ? DrawOrder.fromThePlayer(stored, plan.staging().placement(), plan.startingLod())
                : stored;
        TexturePlan textures = new TexturePlan(batched.scene(), spec.particleImages(), merged.sizes());
        List<Long> triangles = IntStream.range(0, Manifest.LEVELS)
                .mapToObj(lod -> triangles(scene, node -> true, lod) + 2 * spec.particles())
                .toList();
        Costs costs = new Costs(
                drawCalls(scene, spec),
                triangles.get(plan.startingLod()),
                triangles,
                scene.materials().stream()
                        .filter(material -> !material.surface().isOutline())
                        .count(),
                textures.bytes(),
                StoredSize.of(scene, plan.startingLod()),
                spec.particles());
        List<String> notes = Stream.of(ResizeNotes.of(levels, spec, sizes), materialNotes, batchNotes)
                .flatMap(each -> each.list().stream())
                .toList();
        return new PlatformScene(
                plan, pieces, new BatchedScene(scene, batched.survivors(), batched.clips()), textures, costs, notes);
    }

    /** This scene with the same textures in other formats. */
    public PlatformScene with(TexturePlan other) {
        return new PlatformScene(plan, pieces, batched, other, costs.withTextureBytes(other.bytes()), notes);
    }

    public Scene scene() {
        return batched.scene();
    }

    public PlatformProfile platform() {
        return plan.platform();
    }

    public ResolvedSpec spec() {
        return plan.staging().spec();
    }

    public LodChain lods() {
        return plan.lods();
    }

    public TextureSizes sizes() {
        return plan.sizes();
    }

    public int startingLod() {
        return plan.startingLod();
    }

    /** The pack's animations that loop during a song. */
    public List<Integer> clips() {
        return plan.staging().clips().stream()
                .map(batched.clips()::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The lights that are lit, by the pack's nodes. */
    public List<SceneIndex.LitLight> lights() {
        return plan.staging().lit(platform()).stream()
                .map(light -> new SceneIndex.LitLight(survivor(light.node()), light.intensity(), light.range()))
                .toList();
    }

    /** The pack's particle emitters. */
    public List<Effect> effects() {
        return spec().effects().stream()
                .map(particles -> EffectPlaces.of(
                        particles,
                        particles.image() == null ? null : textures.entry(TextureUse.ofParticle(particles.image())),
                        plan.staging(),
                        pieces,
                        this::survivor))
                .toList();
    }

    /** The pack's number for a node of the source that batching keeps. */
    public int survivor(int node) {
        return Objects.requireNonNull(batched.survivors().get(node));
    }

    /** The triangles under a slot's source node, at the starting LOD. */
    public long slotTriangles(int node) {
        return triangles(pieces, ResolvedSpec.under(pieces, node), startingLod());
    }

    /** The figure of every rule that applies to this mod. */
    public Map<Rule, Long> figures() {
        Map<Rule, Long> figures = new EnumMap<>(Rule.class);
        figures.put(Rule.DRAW_CALLS, costs.drawCalls());
        figures.put(Rule.TRIANGLES, costs.triangles());
        figures.put(Rule.TEXTURE_MEMORY, costs.textureBytes());
        figures.put(Rule.GEOMETRY_MEMORY, costs.geometryBytes());
        if (spec().type() == ModType.AVATAR) {
            figures.put(Rule.AVATAR_MATERIALS, costs.materials());
        }
        if (!spec().effects().isEmpty()) {
            figures.put(Rule.PARTICLES, costs.particles());
        }
        spec().repeatedSlots().forEach(node -> figures.merge(Rule.SLOT_TRIANGLES, slotTriangles(node), Math::max));
        return figures;
    }

    /** Whether it keeps a rule, or the rule does not apply. */
    public boolean keeps(Rule rule) {
        Long figure = figures().get(rule);
        return figure == null || platform().allows(rule, figure);
    }

    /** Drawn triangles: every instance counts. */
    static long triangles(Scene scene, IntPredicate nodes, int lod) {
        return IntStream.range(0, scene.nodes().size())
                .filter(nodes)
                .mapToObj(node -> scene.nodes().get(node).drawing())
                .filter(Objects::nonNull)
                .mapToLong(drawing -> drawing.copies().size() * drawing.mesh().triangles(lod))
                .sum();
    }

    private static long drawCalls(Scene scene, ResolvedSpec spec) {
        return scene.drawings()
                        .mapToLong(drawing -> drawing.mesh().primitives().size())
                        .sum()
                + spec.effects().size();
    }
}
