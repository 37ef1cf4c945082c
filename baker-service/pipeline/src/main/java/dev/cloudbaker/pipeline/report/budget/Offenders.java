package dev.cloudbaker.pipeline.report.budget;

import dev.cloudbaker.contract.report.Offender;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.geometry.StoredSize;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.report.preview.Overdraw;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The largest causes of each figure, by the creator's own names. */
public final class Offenders {
    private static final int SHOWN = 5;

    private final PlatformScene mod;
    private final @Nullable Overdraw overdraw;

    Offenders(PlatformScene mod, @Nullable Overdraw overdraw) {
        this.overdraw = overdraw;
        this.mod = mod;
    }

    List<Offender> of(Rule rule) {
        int lod = mod.startingLod();
        return top(
                switch (rule) {
                    case DRAW_CALLS -> Stream.concat(draws(primitive -> true), effects(particles -> 1));
                    case TRIANGLES ->
                        Stream.concat(
                                meshes(node -> true, drawings -> triangles(drawings, lod)),
                                effects(particles -> 2L * particles.emitter().count()));
                    case SLOT_TRIANGLES ->
                        mod.spec().repeatedSlots().stream()
                                .filter(node -> !mod.platform().allows(rule, mod.slotTriangles(node)))
                                .flatMap(node -> meshes(
                                        ResolvedSpec.under(mod.pieces(), node), drawings -> triangles(drawings, lod)));
                    case AVATAR_MATERIALS ->
                        mod.scene().materials().stream()
                                .filter(material -> !material.surface().isOutline())
                                .map(material -> new Offender(Offender.Kind.MATERIAL, material.name(), 1));
                    case TEXTURE_MEMORY -> images();
                    case GEOMETRY_MEMORY ->
                        Stream.concat(
                                meshes(
                                        node -> true,
                                        drawings -> drawings.get(0).mesh().primitives().stream()
                                                .mapToLong(primitive -> StoredSize.of(primitive, lod))
                                                .sum()),
                                IntStream.range(0, mod.scene().animations().size())
                                        .mapToObj(clip -> new Offender(
                                                Offender.Kind.ANIMATION,
                                                mod.scene().labelOfClip(clip),
                                                StoredSize.of(
                                                        mod.scene().animations().get(clip)))));
                    case PARTICLES -> effects(particles -> particles.emitter().count());
                    case OVERDRAW -> layers();
                    case PEAK_OBJECTS, DOWNLOAD_SIZE -> Stream.empty();
                });
    }

    List<Offender> blended() {
        return top(draws(primitive -> primitive.material().surface().blends()));
    }

    /** The lights for which the platform has no room. */
    List<Offender> unlit() {
        return top(mod.plan().staging().lights().stream()
                .skip(mod.lights().size())
                .map(light -> new Offender(Offender.Kind.NODE, mod.pieces().labelOfLight(light.node()), 1)));
    }

    List<Offender> inTheWay() {
        return top(mod.plan().staging().inTheWay().stream().map(name -> new Offender(Offender.Kind.NODE, name, 1)));
    }

    /** What covers a tenth of the worst view or more, by how many times it does, to the nearest and at least once. */
    private Stream<Offender> layers() {
        return (overdraw == null ? Map.<Integer, Double>of() : overdraw.byNode())
                .entrySet().stream()
                        .filter(cover -> cover.getValue() >= 0.1)
                        .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
                        .map(cover -> new Offender(
                                cover.getKey() < 0 ? Offender.Kind.EFFECT : Offender.Kind.NODE,
                                cover.getKey() < 0
                                        ? mod.effects().get(-1 - cover.getKey()).name()
                                        : mod.scene()
                                                .nodes()
                                                .get(cover.getKey())
                                                .label(),
                                Math.max(1, Math.round(cover.getValue()))));
    }

    /** A pack's largest entries. Those in {@code images} go by the names that it gives them. */
    public static List<Offender> ofEntries(Map<String, Long> bytes, Map<String, String> images) {
        return top(bytes.entrySet().stream()
                .map(entry -> new Offender(
                        images.containsKey(entry.getKey()) ? Offender.Kind.IMAGE : Offender.Kind.FILE,
                        images.getOrDefault(entry.getKey(), entry.getKey()),
                        entry.getValue())));
    }

    /** Sums offenders of one name, and keeps the largest. */
    static List<Offender> top(Stream<Offender> all) {
        Map<Offender, Long> sums = new LinkedHashMap<>();
        all.forEach(offender -> sums.merge(
                new Offender(offender.kind(), offender.name().isEmpty() ? "(unnamed)" : offender.name(), 0),
                offender.amount(),
                Long::sum));
        return sums.entrySet().stream()
                .sorted(Map.Entry.<Offender, Long>comparingByValue().reversed())
                .limit(SHOWN)
                .map(sum -> new Offender(sum.getKey().kind(), sum.getKey().name(), sum.getValue()))
                .toList();
    }

    /** Draws are blamed on the topmost node that holds them apart if there is one, and else on their material. */
    private Stream<Offender> draws(Predicate<Primitive> counts) {
        List<Node> nodes = mod.scene().nodes();
        return nodes.stream()
                .filter(node -> node.drawing() != null)
                .flatMap(node -> Objects.requireNonNull(node.drawing()).mesh().primitives().stream()
                        .filter(counts)
                        .map(primitive -> node.parent() == Node.NO_PARENT
                                        || primitive.material().surface().blends()
                                ? new Offender(
                                        Offender.Kind.MATERIAL,
                                        primitive.material().name(),
                                        1)
                                : new Offender(
                                        Offender.Kind.NODE,
                                        nodes.get(node.parent()).name().isEmpty()
                                                ? node.label()
                                                : nodes.get(node.parent()).name(),
                                        1)));
    }

    /** One offender for each of the creator's meshes, named after the first node that shows it. */
    private Stream<Offender> meshes(IntPredicate counts, ToLongFunction<List<NodeMesh>> amount) {
        Map<Mesh, List<NodeMesh>> drawings = new LinkedHashMap<>();
        Map<Mesh, String> names = new HashMap<>();
        IntStream.range(0, mod.pieces().nodes().size())
                .filter(counts)
                .mapToObj(mod.pieces().nodes()::get)
                .forEach(node -> {
                    NodeMesh drawing = node.drawing();
                    if (drawing != null) {
                        drawings.computeIfAbsent(drawing.mesh(), mesh -> new ArrayList<>())
                                .add(drawing);
                        names.putIfAbsent(drawing.mesh(), node.label());
                    }
                });
        return drawings.entrySet().stream().map(entry -> {
            int copies = entry.getValue().stream()
                    .mapToInt(drawing -> drawing.copies().size())
                    .sum();
            return new Offender(
                    Offender.Kind.NODE,
                    names.get(entry.getKey()) + (copies > 1 ? " (" + copies + " copies)" : ""),
                    amount.applyAsLong(entry.getValue()));
        });
    }

    /** The creator's images rather than our atlas pages, each at the size that it is kept. */
    private Stream<Offender> images() {
        Stream<TextureUse> uses = Stream.concat(
                mod.lods().scene().materials().stream().flatMap(TextureUse::allOf),
                mod.spec().particleImages().stream().map(TextureUse::ofParticle));
        return uses.distinct()
                .map(use -> new Offender(
                        Offender.Kind.IMAGE, use.image().name(), mod.sizes().bytes(use)));
    }

    private Stream<Offender> effects(ToLongFunction<ResolvedSpec.Particles> amount) {
        return mod.spec().effects().stream()
                .map(particles ->
                        new Offender(Offender.Kind.EFFECT, particles.emitter().name(), amount.applyAsLong(particles)));
    }

    private static long triangles(List<NodeMesh> drawings, int lod) {
        return drawings.stream()
                .mapToLong(drawing -> drawing.copies().size() * drawing.mesh().triangles(lod))
                .sum();
    }
}
