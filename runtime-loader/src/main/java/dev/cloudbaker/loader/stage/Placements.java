package dev.cloudbaker.loader.stage;

import dev.cloudbaker.pack.manifest.Bounds;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Brings models of any size and origin to where the game wants them. */
final class Placements {
    private static final float SMALLEST = 1e-9f;

    private Placements() {}

    /** Into the unit cube round the origin, in proportion. */
    static Matrix4f inUnitCube(Bounds box) {
        return centred(new Matrix4f().scaling(1 / Math.max(SMALLEST, box.size())), box);
    }

    /** Stretched to fill the unit cube round the origin. */
    static Matrix4f fillingUnitCube(Bounds box) {
        float thinnest = Math.max(SMALLEST, box.size() / 100);
        Vector3f sides = new Vector3f(box.extent(0), box.extent(1), box.extent(2)).max(new Vector3f(thinnest));
        return centred(new Matrix4f().scaling(1 / sides.x, 1 / sides.y, 1 / sides.z), box);
    }

    /** In a hand at the origin: its longest side points along -Z, and the end nearer its own origin is the grip. */
    static Matrix4f inHand(Bounds box, Vector3fc origin) {
        int axis = new Vector3f(box.extent(0), box.extent(1), box.extent(2)).maxComponent();
        Vector3f tip = new Vector3f().setComponent(axis, box.centre(axis) < origin.get(axis) ? -1 : 1);
        return new Matrix4f()
                .translation(0, 0, -0.45f)
                .rotate(new Quaternionf().rotationTo(tip, new Vector3f(0, 0, -1)))
                .scale(1.1f)
                .mul(inUnitCube(box));
    }

    /** A spot by the track, turned towards the player: places run right, left, then further off. */
    static Matrix4f besideTrack(int place) {
        float side = place % 2 == 0 ? 1 : -1;
        int rank = place / 2;
        return new Matrix4f()
                .translation(side * (2.5f + 0.6f * rank), 0.1f, -1.6f - 2.5f * rank)
                .rotateY(side * -0.5f);
    }

    /** Standing on a spot, at about a person's size. */
    static Matrix4f standing(Bounds box, Matrix4fc spot) {
        float size = Math.max(SMALLEST, box.size());
        float scale = size > 1.2f && size < 2.4f ? 1 : 1.9f / size;
        return new Matrix4f(spot).scale(scale).translate(-box.centre(0), -box.minY(), -box.centre(2));
    }

    /** The box round a box that has been placed. */
    static Bounds placed(Bounds box, Matrix4fc placement) {
        Vector3f min = new Vector3f();
        Vector3f max = new Vector3f();
        placement.transformAab(box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ(), min, max);
        return new Bounds(min.x, min.y, min.z, max.x, max.y, max.z);
    }

    private static Matrix4f centred(Matrix4f scaling, Bounds box) {
        return scaling.translate(-box.centre(0), -box.centre(1), -box.centre(2));
    }
}
