package dev.cloudbaker.pipeline.geometry;

import dev.cloudbaker.pipeline.scene.Primitive;
import java.util.stream.IntStream;

/** Sets of numbers that can be joined. A set is known by its smallest member. */
public final class DisjointSets {
    private final int[] parents;

    public DisjointSets(int count) {
        parents = IntStream.range(0, count).toArray();
    }

    /** A primitive's vertices, joined wherever a triangle of any level has two of them. */
    public static DisjointSets ofVertices(Primitive primitive) {
        DisjointSets sets = new DisjointSets(primitive.vertices().count());
        for (Primitive.Level level : primitive.levels()) {
            int[] indices = level.indices();
            for (int at = 0; at < indices.length; at += 3) {
                sets.join(indices[at], indices[at + 1]);
                sets.join(indices[at], indices[at + 2]);
            }
        }
        return sets;
    }

    public int find(int member) {
        int at = member;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    public void join(int a, int b) {
        int first = find(a);
        int second = find(b);
        parents[Math.max(first, second)] = Math.min(first, second);
    }

    /** Each member's set, with the sets numbered from 0 in the order of their smallest members. */
    public int[] labels() {
        int[] labels = new int[parents.length];
        int count = 0;
        for (int member = 0; member < labels.length; member++) {
            int first = find(member);
            labels[member] = first == member ? count++ : labels[first];
        }
        return labels;
    }
}
