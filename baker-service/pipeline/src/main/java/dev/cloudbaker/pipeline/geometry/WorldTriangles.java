package dev.cloudbaker.pipeline.geometry;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pipeline.cache.Fingerprint;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Every triangle that a pose draws, in the world, ready for rays. Their numbers put neighbours in space close together. */
public final class WorldTriangles {
    /** Nine floats to a triangle, with front faces anticlockwise. */
    final float[] corners;

    final Bvh tree;
    private final List<PosedPrimitive> parts;
    private final int[] partOf;
    private final int[] firstOfPart;

    public WorldTriangles(List<PosedPrimitive> parts) {
        this.parts = parts;
        firstOfPart = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            firstOfPart[part + 1] = firstOfPart[part] + parts.get(part).triangles();
        }
        int count = firstOfPart[parts.size()];
        corners = new float[9 * count];
        partOf = new int[count];
        fill(triangle -> triangle);
        tree = new Bvh(corners);
        int[] places = new int[count];
        for (int place = 0; place < count; place++) {
            places[tree.order[place]] = place;
        }
        fill(triangle -> places[triangle]);
    }

    public int count() {
        return partOf.length;
    }

    /** Adds every triangle, with the number of its part. */
    public void addTo(Fingerprint inputs) {
        inputs.add(corners).add(partOf).add(tree.order);
    }

    public List<PosedPrimitive> parts() {
        return parts;
    }

    /** Which of the {@link #parts} a triangle belongs to. */
    public int partNumber(int triangle) {
        return partOf[triangle];
    }

    public PosedPrimitive part(int triangle) {
        return parts.get(partOf[triangle]);
    }

    /** A triangle's number within its part. */
    public int numberInPart(int triangle) {
        return tree.order[triangle] - firstOfPart[partOf[triangle]];
    }

    public Vector3f corner(int triangle, int corner, Vector3f into) {
        return Directions.read(corners, 9 * triangle + 3 * corner, into);
    }

    /** The point whose second and third corners weigh {@code u} and {@code v}. */
    public Vector3f point(int triangle, float u, float v, Vector3f into) {
        float[] c = corners;
        int at = 9 * triangle;
        return into.set(
                c[at] + u * (c[at + 3] - c[at]) + v * (c[at + 6] - c[at]),
                c[at + 1] + u * (c[at + 4] - c[at + 1]) + v * (c[at + 7] - c[at + 1]),
                c[at + 2] + u * (c[at + 5] - c[at + 2]) + v * (c[at + 8] - c[at + 2]));
    }

    /** A triangle's normal, twice its area long. */
    public Vector3f cross(int triangle, Vector3f into) {
        float[] c = corners;
        int at = 9 * triangle;
        return into.set(c[at + 3] - c[at], c[at + 4] - c[at + 1], c[at + 5] - c[at + 2])
                .cross(c[at + 6] - c[at], c[at + 7] - c[at + 1], c[at + 8] - c[at + 2]);
    }

    /** Those of the wanted triangles whose boxes touch a triangle's, or all but touch it. */
    public int[] near(int triangle, IntPredicate wanted) {
        Bounds box = Bounds.of(Arrays.copyOfRange(corners, 9 * triangle, 9 * triangle + 9));
        float margin = 0.02f * Math.min(box.size(), box.extent(0) + box.extent(1) + box.extent(2) - box.size());
        float[] around = {
            box.minX() - margin,
            box.minY() - margin,
            box.minZ() - margin,
            box.maxX() + margin,
            box.maxY() + margin,
            box.maxZ() + margin
        };
        IntStream.Builder found = IntStream.builder();
        collect(0, around, wanted, found);
        return found.build().toArray();
    }

    private void collect(int node, float[] box, IntPredicate wanted, IntConsumer found) {
        for (int axis = 0; axis < 3; axis++) {
            if (tree.boxes[6 * node + axis] > box[3 + axis] || tree.boxes[6 * node + 3 + axis] < box[axis]) {
                return;
            }
        }
        int first = tree.links[2 * node];
        int count = tree.links[2 * node + 1];
        if (count == 0) {
            collect(first, box, wanted, found);
            collect(first + 1, box, wanted, found);
        }
        for (int triangle = first; triangle < first + count; triangle++) {
            if (wanted.test(triangle) && overlaps(triangle, box)) {
                found.accept(triangle);
            }
        }
    }

    private boolean overlaps(int triangle, float[] box) {
        for (int axis = 0, at = 9 * triangle; axis < 3; axis++, at++) {
            if (Math.min(corners[at], Math.min(corners[at + 3], corners[at + 6])) > box[3 + axis]
                    || Math.max(corners[at], Math.max(corners[at + 3], corners[at + 6])) < box[axis]) {
                return false;
            }
        }
        return true;
    }

    private void fill(IntUnaryOperator placeOf) {
        Vector3f point = new Vector3f();
        for (int number = 0; number < parts.size(); number++) {
            PosedPrimitive part = parts.get(number);
            boolean mirrored = Transforms.mirrors(part.toWorld());
            for (int triangle = 0; triangle < part.triangles(); triangle++) {
                int place = placeOf.applyAsInt(firstOfPart[number] + triangle);
                partOf[place] = number;
                for (int corner = 0; corner < 3; corner++) {
                    part.corner(3 * triangle + (mirrored ? 2 - corner : corner), point);
                    Directions.write(point, corners, 9 * place + 3 * corner);
                }
            }
        }
    }
}
