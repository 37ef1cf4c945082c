package dev.cloudbaker.pipeline.geometry;

import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins primitives that share a material, a space and their morph targets' meaning into one. */
public final class Joining {
    private Joining() {}

    /** The triangles keep the order of the parts. Parts without colours get white. */
    public static Primitive join(List<Primitive> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Map<Attribute, float[]> attributes = new EnumMap<>(Attribute.class);
        for (Attribute attribute : Attribute.values()) {
            float[] values = joined(
                    parts,
                    attribute.components(),
                    attribute == Attribute.COLOR_0 ? 1 : 0,
                    vertices -> vertices.has(attribute) ? vertices.get(attribute) : null);
            if (values != null) {
                attributes.put(attribute, values);
            }
        }
        List<MorphTarget> targets = IntStream.range(
                        0, parts.get(0).vertices().targets().size())
                .mapToObj(i -> new MorphTarget(
                        joined(
                                parts,
                                3,
                                0,
                                vertices -> vertices.targets().get(i).positions()),
                        joined(
                                parts,
                                3,
                                0,
                                vertices -> vertices.targets().get(i).normals())))
                .toList();
        int levelCount =
                parts.stream().mapToInt(part -> part.levels().size()).max().orElseThrow();
        List<Primitive.Level> levels = IntStream.range(0, levelCount)
                .mapToObj(lod -> level(parts, lod))
                .toList();
        return new Primitive(
                new Vertices(attributes, targets), levels, parts.get(0).material());
    }

    /** One array of some vertices, if they have it. */
    private interface Column {
        float @Nullable [] of(Vertices vertices);
    }

    private static float @Nullable [] joined(List<Primitive> parts, int components, float absent, Column column) {
        if (parts.stream().allMatch(part -> column.of(part.vertices()) == null)) {
            return null;
        }
        float[] result = new float
                [components
                        * parts.stream()
                                .mapToInt(part -> part.vertices().count())
                                .sum()];
        int at = 0;
        for (Primitive part : parts) {
            float[] values = column.of(part.vertices());
            int length = components * part.vertices().count();
            if (values == null) {
                Arrays.fill(result, at, at + length, absent);
            } else {
                System.arraycopy(values, 0, result, at, length);
            }
            at += length;
        }
        return result;
    }

    private static Primitive.Level level(List<Primitive> parts, int lod) {
        int[] indices =
                new int[3 * parts.stream().mapToInt(part -> part.triangles(lod)).sum()];
        int at = 0;
        int firstVertex = 0;
        float error = 0;
        for (Primitive part : parts) {
            for (int index : part.level(lod).indices()) {
                indices[at++] = firstVertex + index;
            }
            firstVertex += part.vertices().count();
            error = Math.max(error, part.level(lod).error());
        }
        return new Primitive.Level(indices, error);
    }
}
