package dev.cloudbaker.pipeline.geometry;

import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.Arrays;
import java.util.stream.IntStream;

/** How a pack stores geometry, and so what it counts as geometry memory. */
public final class StoredSize {
    /** An instance's translation, rotation and scale. */
    private static final int INSTANCE_BYTES = 10 * Float.BYTES;

    private StoredSize() {}

    /** Colours and joints are 16 bits to a component, and all else is floats. */
    public static boolean isShort(Attribute attribute) {
        return attribute == Attribute.COLOR_0 || attribute == Attribute.JOINTS_0;
    }

    /** Indices are 16 bits if they can be without using 65,535, which restarts a strip. */
    public static boolean hasShortIndices(Primitive primitive) {
        return primitive.vertices().count() <= 0xFFFF;
    }

    /** Whether a level has the indices of the one before, and so is stored once. */
    public static boolean repeatsLevel(Primitive primitive, int lod) {
        return lod > 0
                && Arrays.equals(
                        primitive.level(lod).indices(), primitive.level(lod - 1).indices());
    }

    /** The bytes of its vertices, morph targets and levels. */
    public static long of(Primitive primitive) {
        Vertices vertices = primitive.vertices();
        long floats = VertexOrder.streams(vertices).stream()
                .mapToLong(values -> values.length)
                .sum();
        long shorts = vertices.attributes().stream()
                .filter(StoredSize::isShort)
                .mapToLong(attribute -> vertices.get(attribute).length)
                .sum();
        long indices = IntStream.range(0, primitive.levels().size())
                .filter(lod -> !repeatsLevel(primitive, lod))
                .mapToLong(lod -> primitive.level(lod).indices().length)
                .sum();
        return (floats - shorts) * Float.BYTES
                + shorts * Short.BYTES
                + indices * (hasShortIndices(primitive) ? Short.BYTES : Integer.BYTES);
    }

    /** A scene's geometry memory. */
    public static long of(Scene scene) {
        return scene.primitives().stream().mapToLong(StoredSize::of).sum()
                + scene.drawings()
                        .mapToLong(drawing ->
                                (long) INSTANCE_BYTES * drawing.instances().size())
                        .sum();
    }
}
