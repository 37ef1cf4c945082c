package dev.cloudbaker.pipeline.scene;

import dev.cloudbaker.pack.manifest.Bounds;
import java.util.List;

/** The creator's piece: primitives that are placed together. Meshes are equal only to themselves. */
public final class Mesh {
    private final String name;
    private final List<Primitive> primitives;
    private final List<String> targetNames;

    /** Every primitive has one morph target for each of {@code targetNames}. */
    public Mesh(String name, List<Primitive> primitives, List<String> targetNames) {
        this.name = name;
        this.primitives = List.copyOf(primitives);
        this.targetNames = List.copyOf(targetNames);
    }

    public String name() {
        return name;
    }

    public List<Primitive> primitives() {
        return primitives;
    }

    public List<String> targetNames() {
        return targetNames;
    }

    public Mesh withPrimitives(List<Primitive> newPrimitives) {
        return new Mesh(name, newPrimitives, targetNames);
    }

    /** Triangles of one copy at a level. */
    public long triangles(int lod) {
        return primitives.stream()
                .mapToLong(primitive -> primitive.triangles(lod))
                .sum();
    }

    /** The box round its vertices, in its own space. */
    public Bounds bounds() {
        return primitives.stream()
                .map(primitive -> Bounds.of(primitive.vertices().positions()))
                .reduce(Bounds.EMPTY, Bounds::union);
    }
}
