package dev.cloudbaker.pipeline.scene;

import dev.cloudbaker.pack.manifest.Show;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What ties a vertex to something of the manifest's {@code show}. It is on the vertices, in {@link Attribute#_CHANNEL},
 * so that it survives the merging of materials and of draws.
 */
public enum ShowLink {
    CHANNEL,
    COLOUR_ANIMATION,
    SCROLL;

    private static final int NUMBERS = Show.MOST + 1;
    private static final List<Show.Response> RESPONSES = List.of(Show.Response.values());

    /** The number that a vertex has, counted from 1, or 0 for none. */
    public int of(Vertices vertices, int vertex) {
        return stored(vertices, vertex) % NUMBERS;
    }

    /** How a vertex follows its channel. */
    public static Show.Response responseOf(Vertices vertices, int vertex) {
        return RESPONSES.get(CHANNEL.stored(vertices, vertex) / NUMBERS);
    }

    /** The primitive on a channel, counted from 1. */
    public static Primitive onChannel(Primitive primitive, int channel, Show.Response response) {
        return CHANNEL.set(primitive, channel + NUMBERS * RESPONSES.indexOf(response));
    }

    /** Whether any vertex has one. */
    public boolean isIn(Vertices vertices) {
        return vertices.has(Attribute._CHANNEL)
                && IntStream.range(0, vertices.count()).anyMatch(vertex -> of(vertices, vertex) > 0);
    }

    /** The primitive with this number on every vertex. */
    public Primitive set(Primitive primitive, int number) {
        Vertices vertices = primitive.vertices();
        float[] links = vertices.has(Attribute._CHANNEL)
                ? vertices.get(Attribute._CHANNEL).clone()
                : new float[4 * vertices.count()];
        for (int at = ordinal(); at < links.length; at += 4) {
            links[at] = number;
        }
        return primitive.withVertices(vertices.with(Attribute._CHANNEL, links));
    }

    private int stored(Vertices vertices, int vertex) {
        return vertices.has(Attribute._CHANNEL) ? (int) vertices.get(Attribute._CHANNEL)[4 * vertex + ordinal()] : 0;
    }
}
