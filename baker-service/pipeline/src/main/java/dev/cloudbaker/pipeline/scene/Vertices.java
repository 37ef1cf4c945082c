package dev.cloudbaker.pipeline.scene;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A primitive's vertices: one array for each attribute that it has, positions always. Equal only to itself. */
public final class Vertices {
    private final EnumMap<Attribute, float[]> attributes;
    private final List<MorphTarget> targets;

    public Vertices(Map<Attribute, float[]> attributes, List<MorphTarget> targets) {
        this.attributes = new EnumMap<>(attributes);
        this.targets = List.copyOf(targets);
        int count = count();
        attributes.forEach((attribute, values) -> {
            if (values.length != count * attribute.components()) {
                throw new IllegalArgumentException(
                        attribute + " has " + values.length + " floats for " + count + " vertices");
            }
        });
    }

    /** Positions alone. */
    public static Vertices of(float... positions) {
        return new Vertices(Map.of(Attribute.POSITION, positions), List.of());
    }

    public int count() {
        return positions().length / 3;
    }

    public float[] positions() {
        return get(Attribute.POSITION);
    }

    public Set<Attribute> attributes() {
        return Collections.unmodifiableSet(attributes.keySet());
    }

    public boolean has(Attribute attribute) {
        return attributes.containsKey(attribute);
    }

    /** An attribute that these vertices have. */
    public float[] get(Attribute attribute) {
        return Objects.requireNonNull(attributes.get(attribute), attribute.name());
    }

    public List<MorphTarget> targets() {
        return targets;
    }

    /** These vertices with an attribute added or replaced. */
    public Vertices with(Attribute attribute, float[] values) {
        Map<Attribute, float[]> changed = new EnumMap<>(attributes);
        changed.put(attribute, values);
        return new Vertices(changed, targets);
    }

    public Vertices without(Attribute... dropped) {
        Map<Attribute, float[]> changed = new EnumMap<>(attributes);
        Arrays.stream(dropped).forEach(changed::remove);
        return new Vertices(changed, targets);
    }

    public Vertices withTargets(List<MorphTarget> newTargets) {
        return new Vertices(attributes, newTargets);
    }

    /** New vertices, of which number i is a copy of number {@code sources[i]} of these, morph targets included. */
    public Vertices gather(int[] sources) {
        Map<Attribute, float[]> gathered = new EnumMap<>(Attribute.class);
        attributes.forEach(
                (attribute, values) -> gathered.put(attribute, gather(values, attribute.components(), sources)));
        UnaryOperator<float[]> offsets = values -> gather(values, 3, sources);
        return new Vertices(
                gathered,
                targets.stream().map(target -> target.map(offsets, offsets)).toList());
    }

    private static float[] gather(float[] values, int components, int[] sources) {
        float[] result = new float[sources.length * components];
        for (int i = 0; i < sources.length; i++) {
            for (int c = 0; c < components; c++) {
                result[i * components + c] = values[sources[i] * components + c];
            }
        }
        return result;
    }
}
