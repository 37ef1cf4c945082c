package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.geometry.MeshInstance;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A cleaned scene's primitives, each made ready to be simplified, but for those whose creator decided their levels. */
public final class Reducibles {
    private final Scene scene;
    private final BakeCache cache;
    private final Map<Primitive, ReduciblePrimitive> pieces = new LinkedHashMap<>();

    public Reducibles(Scene scene, BakeCache cache) {
        this.cache = cache;
        this.scene = scene;
        List<MeshInstance> placements = MeshInstance.all(scene);
        Map<Mesh, Float> sizes = new HashMap<>();
        Map<Primitive, ReduciblePrimitive.Use> uses = new LinkedHashMap<>();
        for (MeshInstance placement : placements) {
            float size = sizes.computeIfAbsent(
                    placement.mesh(),
                    mesh -> Math.max(Float.MIN_NORMAL, mesh.bounds().size()));
            ReduciblePrimitive.Use use = new ReduciblePrimitive.Use(
                    scene.nodes().get(placement.node()).label(), 1, size, Transforms.largestScale(placement.world()));
            placement.mesh().primitives().forEach(primitive -> uses.merge(primitive, use, ReduciblePrimitive.Use::and));
        }
        List<Primitive> primitives = List.copyOf(uses.keySet());
        Map<Primitive, VertexLocks.Locks> locked = VertexLocks.find(primitives, placements);
        Map<Primitive, PaletteColours> swatches = PaletteColours.find(primitives, cache);
        List<Primitive> open =
                primitives.stream().filter(primitive -> !primitive.hasLevels()).toList();
        List<ReduciblePrimitive> made = open.parallelStream()
                .map(primitive -> {
                    ReduciblePrimitive.Use use = Objects.requireNonNull(uses.get(primitive));
                    return new ReduciblePrimitive(
                            new Simplifier(
                                    primitive,
                                    use.size(),
                                    Objects.requireNonNull(locked.get(primitive)),
                                    swatches.get(primitive)),
                            use,
                            cache);
                })
                .toList();
        IntStream.range(0, made.size()).forEach(i -> pieces.put(open.get(i), made.get(i)));
    }

    Scene scene() {
        return scene;
    }

    BakeCache cache() {
        return cache;
    }

    /** The triangles that some nodes draw at a level of the creator's own. */
    long authoredTriangles(IntPredicate nodes, int lod) {
        return MeshInstance.all(scene).stream()
                .filter(instance -> nodes.test(instance.node()))
                .flatMap(instance -> instance.mesh().primitives().stream())
                .filter(Primitive::hasLevels)
                .mapToLong(primitive -> primitive.triangles(lod))
                .sum();
    }

    /** In the order of first use. */
    Map<Primitive, ReduciblePrimitive> pieces() {
        return pieces;
    }
}
