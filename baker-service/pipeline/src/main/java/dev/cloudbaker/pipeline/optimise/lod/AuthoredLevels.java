package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.geometry.Joining;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.scene.LodGroup;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.steering.Steering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;

/** Gives primitives the levels that their creator decided, which no later stage changes: their own, or LOD0 throughout. */
public final class AuthoredLevels {
    /** A mesh, and its transform into the space of a group's finest root. */
    private record Placed(Mesh mesh, Matrix4fc matrix) {}

    private final Scene source;
    private final List<Matrix4f> world;
    private final List<List<Integer>> children = new ArrayList<>();
    private final BitSet special = new BitSet();
    private final Map<List<List<Placed>>, Optional<Mesh>> made = new HashMap<>();

    private AuthoredLevels(Scene source, Steering steering, Set<Integer> keep) {
        this.source = source;
        world = source.worldMatrices();
        keep.forEach(special::set);
        source.animations().forEach(clip -> clip.channels().forEach(channel -> special.set(channel.node())));
        steering.lodGroups().forEach(group -> group.roots().forEach(special::set));
        for (Node node : source.nodes()) {
            if (node.parent() != Node.NO_PARENT) {
                children.get(node.parent()).add(children.size());
                if (!steering.nodes()
                        .get(children.size())
                        .equals(steering.nodes().get(node.parent()))) {
                    special.set(children.size());
                }
            }
            children.add(new ArrayList<>());
        }
    }

    /** {@code prepared} still draws every level. In the result, each group is one mesh on its finest root. */
    public static Scene apply(Scene prepared, Steering steering, Set<Integer> keep, Notes notes) {
        AuthoredLevels levels = new AuthoredLevels(prepared, steering, keep);
        List<Node> nodes = new ArrayList<>(
                LodGroup.finestOnly(prepared, steering.lodGroups()).nodes());
        for (LodGroup group : steering.lodGroups()) {
            int root = group.roots().get(0);
            List<Integer> drawn = levels.below(root).stream()
                    .filter(node -> nodes.get(node).drawing() != null)
                    .toList();
            if (drawn.isEmpty() || steering.nodes().get(root).isProtected()) {
                continue;
            }
            String name = prepared.nodes().get(root).label();
            Optional<NodeMesh> joined = levels.joined(group);
            if (joined.isPresent()) {
                drawn.forEach(node -> nodes.set(node, nodes.get(node).withDrawing(null)));
                nodes.set(root, nodes.get(root).withDrawing(joined.get()));
                notes.add("These bring their own levels of detail, of which the first three are used", name);
            } else {
                notes.add(
                        "The coarser levels of these are dropped, differ from the finest in skeleton or morph targets, add a material, or have parts that move on their own, so the baker made its own",
                        name);
            }
        }
        Map<Mesh, Mesh> whole = new HashMap<>();
        for (int index = 0; index < nodes.size(); index++) {
            NodeMesh drawing = nodes.get(index).drawing();
            if (drawing != null && steering.nodes().get(index).isProtected()) {
                nodes.set(
                        index,
                        nodes.get(index)
                                .withDrawing(drawing.withMesh(
                                        whole.computeIfAbsent(drawing.mesh(), AuthoredLevels::neverSimplified))));
                notes.add(
                        "These are marked not to be simplified, and keep every triangle at every level",
                        nodes.get(index).label());
            }
        }
        return prepared.withNodes(nodes);
    }

    private static Mesh neverSimplified(Mesh mesh) {
        return mesh.withPrimitives(mesh.primitives().stream()
                .map(primitive -> primitive.withLevels(Collections.nCopies(Manifest.LEVELS, primitive.level(0))))
                .toList());
    }

    private Optional<NodeMesh> joined(LodGroup group) {
        int finest = group.roots().get(0);
        List<Integer> roots = group.roots().stream()
                .filter(root -> drawings(root).findAny().isPresent())
                .limit(Manifest.LEVELS)
                .toList();
        if (roots.size() < 2) {
            return Optional.empty();
        }
        NodeMesh first = drawings(finest).findFirst().orElseThrow();
        List<List<Placed>> levels = new ArrayList<>();
        for (int root : roots) {
            boolean alone =
                    drawings(root).count() == 1 && source.nodes().get(root).drawing() != null;
            boolean alike = drawings(root)
                    .allMatch(drawing -> Objects.equals(drawing.skin(), first.skin())
                            && drawing.mesh().targetNames().equals(first.mesh().targetNames())
                            && (alone
                                    || (drawing.instances().isEmpty()
                                            && drawing.mesh().targetNames().isEmpty())));
            if (!alike || (!alone && below(root).stream().skip(1).anyMatch(special::get))) {
                return Optional.empty();
            }
            List<Placed> level = placed(root, finest, true);
            // Levels that are laid out side by side for modelling belong in one place.
            levels.add(levels.isEmpty() || overlaps(level, levels.get(0)) ? level : placed(root, finest, false));
        }
        return made.computeIfAbsent(levels, key -> mesh(key, first.mesh())).map(first::withMesh);
    }

    private List<Placed> placed(int root, int finest, boolean whereItIs) {
        Matrix4f toFinest = root != finest && whereItIs
                ? source.nodes()
                        .get(finest)
                        .local()
                        .matrix()
                        .invertAffine()
                        .mulAffine(source.nodes().get(root).local().matrix())
                : new Matrix4f();
        Matrix4f offset = toFinest.isFinite() && !toFinest.equals(new Matrix4f(), 1e-5f) ? toFinest : new Matrix4f();
        List<Placed> meshes = new ArrayList<>();
        for (int node : below(root)) {
            NodeMesh drawing = source.nodes().get(node).drawing();
            if (drawing != null) {
                Matrix4f within = node == root
                        ? new Matrix4f()
                        : world.get(root).invertAffine(new Matrix4f()).mulAffine(world.get(node));
                meshes.add(new Placed(
                        drawing.mesh(),
                        drawing.skin() != null || !within.isFinite() ? new Matrix4f() : within.mulLocalAffine(offset)));
            }
        }
        return meshes;
    }

    private static boolean overlaps(List<Placed> level, List<Placed> finest) {
        Bounds one = bounds(level);
        Bounds other = bounds(finest);
        return IntStream.range(0, 3)
                .allMatch(axis ->
                        Math.abs(one.centre(axis) - other.centre(axis)) <= other.extent(axis) / 2 + other.size() / 20);
    }

    private static Bounds bounds(List<Placed> level) {
        return level.stream()
                .map(each -> Transforms.place(each.mesh().bounds(), each.matrix()))
                .reduce(Bounds.EMPTY, Bounds::union);
    }

    /** Empty if a coarser level has a material that the finest lacks. */
    private static Optional<Mesh> mesh(List<List<Placed>> levels, Mesh first) {
        List<Map<Material, List<Primitive>>> byMaterial = levels.stream()
                .<Map<Material, List<Primitive>>>map(level -> level.stream()
                        .flatMap(each -> each.mesh().primitives().stream()
                                .map(primitive -> Transforms.place(primitive, each.matrix())))
                        .collect(Collectors.groupingBy(Primitive::material, LinkedHashMap::new, Collectors.toList())))
                .toList();
        Set<Material> materials = byMaterial.get(0).keySet();
        return byMaterial.stream().allMatch(level -> materials.containsAll(level.keySet()))
                ? Optional.of(first.withPrimitives(materials.stream()
                        .map(material -> primitive(byMaterial.stream()
                                .map(level -> level.getOrDefault(material, List.of()))
                                .toList()))
                        .toList()))
                : Optional.empty();
    }

    /** One primitive over the vertices of all levels. A level without it keeps a triangle that draws nothing, as none may be empty. */
    private static Primitive primitive(List<List<Primitive>> levels) {
        Primitive all = Joining.join(levels.stream().flatMap(List::stream).toList());
        float[] positions = all.vertices().positions();
        List<Primitive.Level> chain = new ArrayList<>();
        int start = 0;
        for (List<Primitive> level : levels) {
            int end = start
                    + 3 * level.stream().mapToInt(part -> part.triangles(0)).sum();
            int[] indices = end > start ? Arrays.copyOfRange(all.indices(), start, end) : new int[3];
            float error = 0;
            if (start > 0) {
                TriangleTree surface = new TriangleTree(positions, indices);
                for (int vertex :
                        Arrays.stream(chain.get(0).indices()).distinct().toArray()) {
                    error = Math.max(error, surface.distance(vertex, error));
                }
            }
            chain.add(new Primitive.Level(
                    indices, Math.min(error, Bounds.of(positions).size())));
            start = end;
        }
        while (chain.size() < Manifest.LEVELS) {
            chain.add(chain.get(chain.size() - 1));
        }
        return all.withLevels(Lods.descending(chain));
    }

    private Stream<NodeMesh> drawings(int root) {
        return below(root).stream()
                .map(node -> source.nodes().get(node).drawing())
                .filter(Objects::nonNull);
    }

    /** A node, and then all under it. */
    private List<Integer> below(int root) {
        List<Integer> found = new ArrayList<>(List.of(root));
        for (int i = 0; i < found.size(); i++) {
            found.addAll(children.get(found.get(i)));
        }
        return found;
    }
}
