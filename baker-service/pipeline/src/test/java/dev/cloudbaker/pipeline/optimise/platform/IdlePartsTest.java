package dev.cloudbaker.pipeline.optimise.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.report.Advice;
import dev.cloudbaker.contract.report.VertexCosts;
import dev.cloudbaker.pack.manifest.Avatar;
import dev.cloudbaker.pack.manifest.Springs;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.report.budget.Judge;
import dev.cloudbaker.pipeline.report.budget.VertexCounter;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class IdlePartsTest {
    private static final List<String> BONES =
            List.of("root", "idle", "weighted", "animated", "humanoid", "spring", "kept", "holder", "idle too");

    @Test
    void onlyBonesAndTargetsThatNothingNeedsAreDroppedAndTheRestMoveAsBefore() {
        Scene source = figure();

        PlatformScene mod = Stages.arrange(
                source, ResolvedSpec.of(ModType.AVATAR, Set.of(BONES.indexOf("kept")), Map.of(), List.of()), "{}");

        Scene baked = mod.scene();
        NodeMesh body = baked.drawings().findFirst().orElseThrow();
        assertThat(body.skin().joints())
                .map(joint -> baked.nodes().get(joint).name())
                .containsExactly("root", "weighted", "animated", "humanoid", "spring", "kept", "holder");
        assertThat(baked.nodes()).noneMatch(node -> node.name().startsWith("idle"));
        assertThat(baked.nodes()
                        .get(baked.avatar().springs().nodes().findFirst().orElseThrow())
                        .name())
                .isEqualTo("spring");
        assertThat(body.mesh().targetNames()).containsExactly("moves");
        assertThat(baked.avatar().expressions().get("happy"))
                .map(Avatar.MorphBind::target)
                .containsExactly(0);
        assertThat(Stages.farthest(corners(source), corners(baked), 1)).isLessThan(0.01);
        assertThat(VertexCounter.count(mod)).isEqualTo(new VertexCosts(4, 7, 1, 1));
        assertThat(mod.notes())
                .anyMatch(note -> note.contains("\"idle\", \"idle too\""))
                .anyMatch(note -> note.contains("\"still\""));
    }

    @Test
    void adviceComesOnlyPastTheShareOfBones() {
        assertThat(Profiles.defaults().of(Platform.MOBILE).shares().bones()).isEqualTo(150);
        assertThat(advice(6)).isEmpty();
        assertThat(advice(5)).singleElement().satisfies(advice -> {
            assertThat(advice.topic()).isEqualTo(Advice.Topic.BONES);
            assertThat(advice.offenders())
                    .map(offender -> offender.name() + " " + offender.amount())
                    .containsExactly("root 5", "humanoid 1");
        });
    }

    private static List<Advice> advice(int share) {
        return Judge.model(
                        Stages.arrange(
                                figure(), ResolvedSpec.of(ModType.AVATAR), "{'shares': {'bones': " + share + "}}"),
                        Set.of(),
                        null)
                .advice();
    }

    private static List<Vector3f> corners(Scene scene) {
        return Stages.corners(Stages.pose(scene, scene.animations().get(0), 1));
    }

    /** A square on the bone "weighted", which lies apart from the others, with a target that moves and one that does not. */
    private static Scene figure() {
        List<Node> nodes = new ArrayList<>();
        BONES.forEach(name ->
                nodes.add(Node.empty(name, nodes.isEmpty() ? Node.NO_PARENT : 0, Transform.at(nodes.size(), 0, 0))));
        nodes.add(Node.empty("socket", BONES.indexOf("holder"), Transform.IDENTITY));
        Primitive square = Shapes.with(
                Shapes.with(Shapes.square(1, Shapes.GREY), Attribute.JOINTS_0, point ->
                        new float[] {BONES.indexOf("weighted"), 1, 0, 0}),
                Attribute.WEIGHTS_0,
                point -> new float[] {1, 0, 0, 0});
        MorphTarget moves = new MorphTarget(Shapes.perVertex(square, 3, point -> new float[] {0, 0, point.x}), null);
        Mesh mesh = new Mesh(
                "body",
                List.of(square.withVertices(square.vertices().withTargets(List.of(MorphTarget.STILL, moves)))),
                List.of("still", "moves"));
        Skin skin = new Skin(
                IntStream.range(0, BONES.size()).boxed().toList(), Collections.nCopies(BONES.size(), new Matrix4f()));
        int body = nodes.size();
        nodes.add(Shapes.node(
                "body", Node.NO_PARENT, Transform.IDENTITY, new NodeMesh(mesh, skin, List.of(0f, 0f), List.of())));
        Animation clip = new Animation(
                "clip",
                List.of(
                        channel(BONES.indexOf("animated"), Animation.Target.TRANSLATION, 0, 0, 0, 1, 1, 1),
                        channel(body, Animation.Target.WEIGHTS, 1, 0, 0, 0.5f)));
        Springs.Joint joint =
                new Springs.Joint(BONES.indexOf("spring"), List.of(0f, 1f, 0f), 0, 1, 0.5f, List.of(0f, 0f, 0f));
        return new Scene(
                nodes,
                List.of(clip),
                new Avatar(
                        Map.of("head", BONES.indexOf("humanoid")),
                        Map.of("happy", List.of(new Avatar.MorphBind(body, 0, 1), new Avatar.MorphBind(body, 1, 1))),
                        Map.of(),
                        Map.of(),
                        new Springs(List.of(new Springs.Group(List.of(joint), List.of(), null)), List.of())));
    }

    private static Animation.Channel channel(int node, Animation.Target target, float... values) {
        return new Animation.Channel(node, target, Animation.Interpolation.LINEAR, new float[] {0, 1}, values);
    }
}
