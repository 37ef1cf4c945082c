package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.geometry.PosedPrimitive;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.geometry.VertexOrder;
import dev.cloudbaker.pipeline.optimise.visibility.Visibility;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An environment's pieces as the play area sees them, and the scene that they make. */
final class ScreenPieces {
    /** Copies each get a mesh of their own, trimmed to their own view, unless there are more than this many... */
    private static final int FEW_COPIES = 32;

    /** ...and together they show more than this many triangles. Those stay instances, in bands of distance. */
    private static final int FEW_TRIANGLES = 16_384;

    private record Use(int node, int copy, Primitive primitive) {}

    /** Parts with equal keys are one piece. */
    private record Key(Primitive primitive, boolean moves, int band, int part) {}

    private final Scene source;
    private final Visibility visibility;
    private final List<ScreenPiece> pieces;

    /** Primitives whose creator decided their levels, numbered on from the pieces. */
    private final Map<Primitive, Integer> authored = new LinkedHashMap<>();

    private final Map<Use, Integer> pieceOf = new HashMap<>();

    ScreenPieces(Scene source, Map<Primitive, ReduciblePrimitive> simplifiers, Visibility visibility) {
        this.source = source;
        this.visibility = visibility;
        List<Visibility.Part> parts = visibility.parts().stream()
                .filter(part ->
                        !part.shown().isEmpty() && !part.posed().primitive().hasLevels())
                .toList();
        Map<Primitive, LongSummaryStatistics> copies = parts.stream()
                .collect(Collectors.groupingBy(
                        part -> part.posed().primitive(),
                        Collectors.summarizingLong(part -> part.shown().cardinality())));
        Map<Key, List<Visibility.Part>> groups = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            Visibility.Part part = parts.get(i);
            Primitive primitive = part.posed().primitive();
            LongSummaryStatistics all = Objects.requireNonNull(copies.get(primitive));
            // Blended instances that came apart would each be a draw.
            boolean together = part.moves()
                    || (primitive.material().surface().blends()
                            && drawing(part.posed().node()).copies().size() > 1);
            boolean many = all.getCount() > FEW_COPIES && all.getSum() > FEW_TRIANGLES;
            int band = many && !together ? Math.getExponent(visibility.eyes().usualPixel(part.reach())) >> 1 : 0;
            groups.computeIfAbsent(
                            new Key(primitive, part.moves(), band, together || many ? -1 : i), key -> new ArrayList<>())
                    .add(part);
        }
        List<List<Visibility.Part>> grouped = List.copyOf(groups.values());
        pieces = grouped.parallelStream()
                .map(group -> new ScreenPiece(
                        Objects.requireNonNull(
                                        simplifiers.get(group.get(0).posed().primitive()))
                                .simplifier(),
                        group,
                        visibility.eyes()))
                .toList();
        for (Visibility.Part part : visibility.parts()) {
            PosedPrimitive posed = part.posed();
            if (posed.primitive().hasLevels() && !part.shown().isEmpty()) {
                authored.putIfAbsent(posed.primitive(), pieces.size() + authored.size());
                pieceOf.put(new Use(posed.node(), posed.copy(), posed.primitive()), authored.get(posed.primitive()));
            }
        }
        for (int piece = 0; piece < grouped.size(); piece++) {
            for (Visibility.Part part : grouped.get(piece)) {
                pieceOf.put(
                        new Use(
                                part.posed().node(),
                                part.posed().copy(),
                                part.posed().primitive()),
                        piece);
            }
        }
    }

    /** The triangles that show at a level of the creator's own. */
    long authoredTriangles(int lod) {
        return pieceOf.keySet().stream()
                .filter(use -> use.primitive().hasLevels())
                .mapToLong(use -> use.primitive().triangles(lod))
                .sum();
    }

    /** The largest error in pixels at a level of the creator's own. */
    double authoredPixels(int lod) {
        return visibility.parts().stream()
                .filter(part -> !part.shown().isEmpty())
                .mapToDouble(part -> part.posed().primitive().level(lod).error()
                        * Transforms.largestScale(part.posed().toWorld())
                        / visibility.eyes().usualPixel(part.reach()))
                .max()
                .orElse(0);
    }

    List<ScreenPiece> all() {
        return pieces;
    }

    String labelOf(ScreenPiece piece) {
        return source.nodes().get(piece.node()).label();
    }

    /** The source with these levels for each piece. Instances that no longer share a mesh go to new nodes under theirs. */
    Scene scene(IntFunction<List<Primitive.Level>> levels) {
        List<Primitive> primitives = IntStream.range(0, pieces.size())
                .parallel()
                .mapToObj(piece ->
                        VertexOrder.compact(pieces.get(piece).primitive().withLevels(levels.apply(piece)), 0))
                .collect(Collectors.toCollection(ArrayList::new));
        primitives.addAll(authored.keySet());
        Map<List<Object>, Mesh> meshes = new HashMap<>();
        List<Node> nodes = new ArrayList<>(source.nodes());
        for (int index = 0; index < source.nodes().size(); index++) {
            Node node = nodes.get(index);
            NodeMesh drawing = node.drawing();
            if (drawing == null) {
                continue;
            }
            List<NodeMesh> drawings = new ArrayList<>();
            copiesByPieces(index, drawing)
                    .forEach((own, copies) -> drawings.add(new NodeMesh(
                            meshes.computeIfAbsent(
                                    List.of(drawing.mesh(), own),
                                    key -> drawing.mesh()
                                            .withPrimitives(own.stream()
                                                    .map(primitives::get)
                                                    .toList())),
                            drawing.skin(),
                            drawing.morphWeights(),
                            drawing.instances().isEmpty() ? List.of() : copies)));
            nodes.set(
                    index,
                    drawings.isEmpty()
                            ? node.light() == null ? node.emptied() : node.withDrawing(null)
                            : node.withDrawing(drawings.get(0)));
            for (int more = 1; more < drawings.size(); more++) {
                nodes.add(Node.empty(node.name(), index, Transform.IDENTITY).withDrawing(drawings.get(more)));
            }
        }
        return new Scene(nodes, source.animations(), source.avatar());
    }

    private Map<List<Integer>, List<Transform>> copiesByPieces(int node, NodeMesh drawing) {
        Map<List<Integer>, List<Transform>> copies = new LinkedHashMap<>();
        for (int i = 0; i < drawing.copies().size(); i++) {
            int copy = i;
            List<Integer> own = drawing.mesh().primitives().stream()
                    .map(primitive -> pieceOf.get(new Use(node, copy, primitive)))
                    .filter(Objects::nonNull)
                    .toList();
            if (!own.isEmpty()) {
                copies.computeIfAbsent(own, key -> new ArrayList<>())
                        .add(drawing.copies().get(copy));
            }
        }
        return copies;
    }

    private NodeMesh drawing(int node) {
        return Objects.requireNonNull(source.nodes().get(node).drawing());
    }
}
