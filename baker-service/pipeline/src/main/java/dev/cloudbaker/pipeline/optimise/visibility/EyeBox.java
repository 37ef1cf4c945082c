package dev.cloudbaker.pipeline.optimise.visibility;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.PlayerView;
import dev.cloudbaker.pack.profile.PlayArea;
import dev.cloudbaker.pipeline.cache.Fingerprint;
import dev.cloudbaker.pipeline.geometry.Transforms;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The play area within a scene: where eyes can be, and how large things look from there. Points are the creator's. */
public final class EyeBox {
    /** A headset's 20 pixels a degree. */
    public static final float PIXELS_PER_RADIAN = (float) (20 * 180 / Math.PI);

    /** Nobody focuses on anything nearer than this many metres. */
    private static final float NEAREST = 0.5f;

    /** A player stands upright, so even what is in the middle of the area is mostly this many metres from the eyes. */
    private static final float USUAL_NEAREST = 1;

    /** A camera sees through what is within its near plane, as if it stood this many metres farther out. */
    private static final float MARGIN = 1.5f * PlayerView.NEAR;

    private static final Vector3fc MIDDLE = new Vector3f(0, PlayerView.EYE_HEIGHT, 0);

    private final PlayArea area;
    private final Matrix4fc toPlayer;
    private final Matrix4fc toScene;
    private final float scale;
    private final Vector3f min;
    private final Vector3f max;

    /** The area always holds the eye of the {@link PlayerView}. */
    public EyeBox(PlayArea area, Matrix4fc placement) {
        this.area = area;
        toPlayer = placement;
        toScene = placement.invertAffine(new Matrix4f());
        scale = Transforms.largestScale(placement);
        float across = Math.max(area.width() / 2, PlayerView.EYE_BEHIND);
        float along = Math.max(area.depth() / 2, PlayerView.EYE_BEHIND);
        min = new Vector3f(-across, Math.min(area.minHeight(), PlayerView.EYE_HEIGHT), -along);
        max = new Vector3f(across, Math.max(area.maxHeight(), PlayerView.EYE_HEIGHT), along);
    }

    public PlayArea area() {
        return area;
    }

    /** From the creator's coordinates to the player's. */
    public Matrix4fc placement() {
        return toPlayer;
    }

    /** Adds all that tells it from another. */
    public void addTo(Fingerprint inputs) {
        inputs.add(toPlayer).add(new float[] {min.x, min.y, min.z, max.x, max.y, max.z});
    }

    /** The least that one pixel covers, in the creator's units, of anything in a box given in the player's coordinates. */
    public float pixel(Bounds placed) {
        return Math.max(NEAREST, distance(placed, min, max)) / PIXELS_PER_RADIAN / scale;
    }

    /** The same from the middle of the area, where a player's head mostly is. */
    public float usualPixel(Bounds placed) {
        return Math.max(USUAL_NEAREST, distance(placed, MIDDLE, MIDDLE)) / PIXELS_PER_RADIAN / scale;
    }

    private static float distance(Bounds box, Vector3fc least, Vector3fc most) {
        return Vector3f.length(
                Math.max(0, Math.max(least.x() - box.maxX(), box.minX() - most.x())),
                Math.max(0, Math.max(least.y() - box.maxY(), box.minY() - most.y())),
                Math.max(0, Math.max(least.z() - box.maxZ(), box.minZ() - most.z())));
    }

    /** The eye at these shares of the box's sides. */
    Vector3f eye(float x, float y, float z, Vector3f into) {
        return toScene.transformPosition(
                min.x - MARGIN + x * (max.x - min.x + 2 * MARGIN),
                min.y - MARGIN + y * (max.y - min.y + 2 * MARGIN),
                min.z - MARGIN + z * (max.z - min.z + 2 * MARGIN),
                into);
    }

    /** Whether any eye is on the side of a plane that its normal points to. */
    public boolean faces(Vector3fc point, Vector3fc normal, Vector3f scratch) {
        toPlayer.transformDirection(normal, scratch);
        eye(scratch.x > 0 ? 1 : 0, scratch.y > 0 ? 1 : 0, scratch.z > 0 ? 1 : 0, scratch);
        return scratch.sub(point).dot(normal) > 0;
    }

    /** Finds the first eye on the line from a point through another, or else the eye nearest to passing that way. */
    Vector3f eyeInLine(Vector3fc from, Vector3fc through, Vector3f into) {
        Vector3f start = toPlayer.transformPosition(from, new Vector3f());
        Vector3f step = toPlayer.transformPosition(through, into).sub(start);
        float enters = 0;
        for (int axis = 0; axis < 3; axis++) {
            float wall = step.get(axis) > 0 ? min.get(axis) - MARGIN : max.get(axis) + MARGIN;
            enters = step.get(axis) == 0 ? enters : Math.max(enters, (wall - start.get(axis)) / step.get(axis));
        }
        step.mul(enters).add(start);
        for (int axis = 0; axis < 3; axis++) {
            step.setComponent(axis, Math.max(min.get(axis) - MARGIN, Math.min(max.get(axis) + MARGIN, step.get(axis))));
        }
        return toScene.transformPosition(step);
    }
}
