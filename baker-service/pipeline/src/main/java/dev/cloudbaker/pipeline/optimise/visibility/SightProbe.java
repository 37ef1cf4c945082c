package dev.cloudbaker.pipeline.optimise.visibility;

import dev.cloudbaker.pipeline.geometry.RayCaster;
import dev.cloudbaker.pipeline.geometry.WorldTriangles;
import dev.cloudbaker.pipeline.optimise.visibility.VisibilitySampler.Sighting;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Casts one task's rays, and collects the triangles that they are the first to show. */
final class SightProbe {
    /** How many of its neighbours' lines of sight a hidden triangle is tried with. */
    static final int MOST_ATTEMPTS = 8;

    /** Rays from anywhere for a hidden triangle beside one that shows. A large one gets more, up to the most. */
    private static final int LEAST_RAYS = 12;

    private static final int MOST_RAYS = 512;
    private static final int PINHOLE_RAYS = 64;
    private static final float RAYS_PER_STERADIAN = 10_000;

    /** Weights of the second and third corners: the middle of a triangle, and just inside each corner. */
    private static final float[][] LANDMARKS = {{1 / 3f, 1 / 3f}, {0.02f, 0.02f}, {0.96f, 0.02f}, {0.02f, 0.96f}};

    private static final int REMEMBERED = 6;

    /** How near to a hit a whole triangle must lie to count as its detail. This spares a finely meshed room a third of its rays, for 3% more triangles. */
    private static final float DETAIL_PIXELS = 12;

    /** How many triangles are looked at for that on either side of the hit's, as near numbers lie close together. */
    private static final int NEIGHBOURS = 16;

    private final WorldTriangles world;
    private final EyeBox eyes;
    private final BitSet settled;
    private final RayCaster caster;
    private final SplittableRandom random;
    private final Map<Integer, Sighting> sightings = new LinkedHashMap<>();
    private final IntConsumer onShown = this::see;

    /** What blocked the latest rays, which mostly blocks the next too. */
    private final int[] blockers = new int[REMEMBERED];

    private final Vector3f eye = new Vector3f();
    private final Vector3f point = new Vector3f();
    private final Vector3f direction = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final boolean[] twoSided;
    private int blockersSeen;

    SightProbe(WorldTriangles world, RayCaster.Surfaces surfaces, EyeBox eyes, BitSet settled, long seed) {
        this.world = world;
        this.eyes = eyes;
        this.settled = settled;
        twoSided = surfaces.twoSided();
        caster = new RayCaster(world, surfaces);
        random = new SplittableRandom(seed);
    }

    List<Sighting> sightings() {
        return List.copyOf(sightings.values());
    }

    /** One ray from any eye in any direction. */
    void lookAnywhere() {
        eyes.eye(random.nextFloat(), random.nextFloat(), random.nextFloat(), eye);
        do {
            direction.set(random.nextFloat() - 0.5f, random.nextFloat() - 0.5f, random.nextFloat() - 0.5f);
        } while (direction.lengthSquared() > 0.25f || direction.lengthSquared() < 1e-4f);
        caster.cast(eye, direction, Float.POSITIVE_INFINITY);
        caster.forEachShown(onShown);
    }

    /** A few rays at a triangle, if it is still in doubt. */
    void glanceAt(int triangle) {
        if (isInDoubt(triangle)) {
            tryFromAnywhere(triangle, 2 + raysFor(triangle) / 32);
        }
    }

    /** Many rays at a triangle that is hidden although all round it shows. */
    void stareAt(int triangle) {
        tryFromAnywhere(triangle, isInDoubt(triangle) ? PINHOLE_RAYS : 0);
    }

    private void tryFromAnywhere(int triangle, int rays) {
        for (int ray = 0; ray < rays; ray++) {
            if (reaches(triangle, anyEye(), anyPoint(triangle))) {
                return;
            }
        }
    }

    /** Tries for a triangle along its neighbour's line of sight, and on the first attempt from everywhere else. */
    void strainFor(Sighting beside, boolean firstAttempt) {
        int triangle = beside.triangle();
        if (!isInDoubt(triangle)) {
            return;
        }
        for (float[] landmark : LANDMARKS) {
            world.point(triangle, landmark[0], landmark[1], point);
            if (reaches(triangle, eye.set(beside.eye()), point) || reachesPastTheEdge(beside)) {
                return;
            }
        }
        int rays = firstAttempt ? LEAST_RAYS + raysFor(triangle) : 0;
        for (int ray = 0; ray < rays; ray++) {
            // Whatever shows from anywhere near an edge of its cover shows best from a corner of the box.
            Vector3f from = ray < 8 ? eyes.eye(ray & 1, ray >> 1 & 1, ray >> 2, eye) : anyEye();
            if (reaches(triangle, from, anyPoint(triangle))) {
                return;
            }
        }
    }

    /** After a ray was blocked: pivots on the place where the neighbour's line of sight passes that blocker's plane. */
    private boolean reachesPastTheEdge(Sighting beside) {
        if (blockersSeen == 0) {
            return false;
        }
        Vector3f sight = beside.point().sub(beside.eye(), new Vector3f());
        world.cross(blockers[0], normal);
        float along = world.corner(blockers[0], 0, direction).sub(beside.eye()).dot(normal) / sight.dot(normal);
        return along > 0
                && along < 1
                && reaches(
                        beside.triangle(),
                        eyes.eyeInLine(point, sight.mul(along).add(beside.eye()), eye),
                        point);
    }

    /** {@code from} is {@link #eye}, and {@code to} is {@link #point}. */
    private boolean reaches(int triangle, Vector3f from, Vector3f to) {
        to.sub(from, direction);
        if (!twoSided[world.partNumber(triangle)]
                && world.cross(triangle, normal).dot(direction) >= 0) {
            return false;
        }
        for (int i = 0; i < Math.min(blockersSeen, REMEMBERED); i++) {
            if (caster.distanceTo(blockers[i], from, direction) * RayCaster.COPLANAR < 1) {
                remember(blockers[i], i);
                return false;
            }
        }
        int blocker = caster.cast(from, direction, 1);
        caster.forEachShown(onShown);
        if (caster.distance() * RayCaster.COPLANAR >= 1) {
            see(triangle);
            return true;
        }
        remember(blocker, Math.min(blockersSeen++, REMEMBERED - 1));
        return false;
    }

    /** Puts a blocker first, in place of the one at {@code from}. */
    private void remember(int blocker, int from) {
        System.arraycopy(blockers, 0, blockers, 1, from);
        blockers[0] = blocker;
    }

    private boolean isInDoubt(int triangle) {
        return !settled.get(triangle) && !sightings.containsKey(triangle);
    }

    /** Fine detail right beside a hit is taken to show too. Keeping it costs less than the rays to decide, as it simplifies away. */
    private void see(int triangle) {
        if (!isInDoubt(triangle)) {
            return;
        }
        float along = caster.distanceTo(triangle, eye, direction);
        Vector3f met = new Vector3f(eye).fma(Float.isFinite(along) ? along : 1, direction);
        Vector3f from = new Vector3f(eye);
        sightings.put(triangle, new Sighting(triangle, from, met));
        float reach = met.distance(eye) * DETAIL_PIXELS / EyeBox.PIXELS_PER_RADIAN;
        for (int other = Math.max(0, triangle - NEIGHBOURS);
                other <= Math.min(world.count() - 1, triangle + NEIGHBOURS);
                other++) {
            if (isInDoubt(other)
                    && world.partNumber(other) == world.partNumber(triangle)
                    && isWithin(other, met, reach)) {
                sightings.put(other, new Sighting(other, from, met));
            }
        }
    }

    private boolean isWithin(int triangle, Vector3fc centre, float radius) {
        for (int corner = 0; corner < 3; corner++) {
            if (world.corner(triangle, corner, scratch).distanceSquared(centre) > radius * radius) {
                return false;
            }
        }
        return true;
    }

    /** By the solid angle that it could fill. */
    private int raysFor(int triangle) {
        float distance = world.point(triangle, 1 / 3f, 1 / 3f, point).distanceSquared(eyes.eye(0.5f, 0.5f, 0.5f, eye));
        return (int) Math.min(
                MOST_RAYS, RAYS_PER_STERADIAN * world.cross(triangle, normal).length() / 2 / distance);
    }

    /** Mostly on the box's faces and edges, from where the most can be seen. */
    private Vector3f anyEye() {
        return eyes.eye(outward(), outward(), outward(), eye);
    }

    private float outward() {
        return Math.max(0, Math.min(1, 2 * random.nextFloat() - 0.5f));
    }

    private Vector3f anyPoint(int triangle) {
        float u = random.nextFloat();
        float v = random.nextFloat();
        return u + v > 1 ? world.point(triangle, 1 - u, 1 - v, point) : world.point(triangle, u, v, point);
    }
}
