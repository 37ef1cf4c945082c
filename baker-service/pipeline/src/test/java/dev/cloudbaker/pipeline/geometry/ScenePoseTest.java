package dev.cloudbaker.pipeline.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Animation.Channel;
import dev.cloudbaker.pipeline.scene.Animation.Interpolation;
import dev.cloudbaker.pipeline.scene.Animation.Target;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ScenePoseTest {
    private static final float[] TIMES = {1, 3};

    @Test
    void aVertexIsMorphedAndThenFollowsItsJointsNotItsNode() {
        Vertices vertices = Vertices.of(0, 0, 0, 1, 0, 0, 2, 0, 0)
                .with(Attribute.JOINTS_0, new float[] {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0})
                .with(Attribute.WEIGHTS_0, new float[] {1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 0, 1, 0, 0})
                .withTargets(List.of(new MorphTarget(new float[] {0, 0, 0, 0, 0, 0, 2, 0, 0}, null)));
        Primitive arm = Primitive.of(vertices, new int[] {0, 1, 2}, Material.DEFAULT);
        Skin skin = new Skin(List.of(0, 1), List.of(new Matrix4f(), new Matrix4f().translate(-1, 0, 0)));
        NodeMesh drawing = new NodeMesh(new Mesh("arm", List.of(arm), List.of("long")), skin, List.of(0f), List.of());
        Scene scene = Scene.of(List.of(
                Node.empty("shoulder", Node.NO_PARENT, Transform.IDENTITY),
                Node.empty("elbow", 0, Transform.at(1, 0, 0)),
                Node.empty("arm", Node.NO_PARENT, Transform.at(9, 9, 9)).withDrawing(drawing)));
        Animation bend = new Animation(
                "bend",
                List.of(
                        new Channel(
                                1, Target.ROTATION, Interpolation.LINEAR, TIMES, new float[] {0, 0, 0, 1, 0, 0, 1, 0}),
                        new Channel(2, Target.WEIGHTS, Interpolation.LINEAR, TIMES, new float[] {0, 1})));

        assertThat(ScenePose.rest(scene).positions(2, arm)).containsExactly(vertices.positions(), within(1e-6f));
        assertThat(Stages.pose(scene, bend, 2).positions(2, arm))
                .containsExactly(new float[] {0, 0, 0, 1, 0, 0, 1, 2, 0}, within(1e-5f));
    }

    @Test
    void instancesLieWithinTheirNode() {
        Primitive point = Primitive.of(Vertices.of(1, 0, 0), new int[] {0, 0, 0}, Material.DEFAULT);
        List<Transform> instances = List.of(Transform.IDENTITY, Transform.at(0, 1, 0));
        NodeMesh drawing = new NodeMesh(new Mesh("", List.of(point), List.of()), null, List.of(), instances);
        Scene scene = Scene.of(List.of(
                Node.empty("", Node.NO_PARENT, new Transform(new Vector3f(), new Quaternionf(), new Vector3f(2, 3, 1)))
                        .withDrawing(drawing)));
        assertThat(ScenePose.rest(scene).positions(0, point)).containsExactly(2, 0, 0, 2, 3, 0);
    }

    @Test
    void keysHoldOutsideTheClipStepAndFollowSplineTangents() {
        Channel step = new Channel(0, Target.WEIGHTS, Interpolation.STEP, TIMES, new float[] {4, 8});
        assertThat(List.of(0f, 2.9f, 3f, 9f).stream().map(time -> Keyframes.at(step, time)[0]))
                .containsExactly(4f, 4f, 8f, 8f);
        // The parabola t squared, whose slopes at 1 and 3 are 2 and 6.
        Channel spline =
                new Channel(0, Target.WEIGHTS, Interpolation.CUBICSPLINE, TIMES, new float[] {0, 1, 2, 6, 9, 0});
        assertThat(Keyframes.at(spline, 1.5f)[0]).isCloseTo(2.25f, within(1e-6f));
    }
}
