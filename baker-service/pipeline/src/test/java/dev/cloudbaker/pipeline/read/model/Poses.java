package dev.cloudbaker.pipeline.read.model;

import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.scene.Scene;
import java.util.List;
import org.joml.Vector3f;

/** Where a scene's corners are, at rest and in its first clip. */
final class Poses {
    private Poses() {}

    static List<Vector3f> atRest(Scene scene) {
        return Stages.corners(ScenePose.rest(scene));
    }

    static List<Vector3f> at(Scene scene, double seconds) {
        return Stages.corners(Stages.pose(scene, scene.animations().get(0), (float) seconds));
    }

    /** The least x, y and z, and then the most. */
    static float[] box(List<Vector3f> corners) {
        Vector3f least = new Vector3f(Float.POSITIVE_INFINITY);
        Vector3f most = new Vector3f(Float.NEGATIVE_INFINITY);
        corners.forEach(corner -> {
            least.min(corner);
            most.max(corner);
        });
        return new float[] {least.x, least.y, least.z, most.x, most.y, most.z};
    }

    static int triangles(Scene scene) {
        return atRest(scene).size() / 3;
    }
}
