package dev.cloudbaker.pipeline.staging;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.geometry.PosedPrimitive;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.geometry.Subject;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.geometry.WorldTriangles;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;

/** Makes the decisions of a {@link Staging}. */
public final class Stager {
    /** Where the particles of an environment, and of a skin, drift. */
    private static final Bounds ROUND_THE_TRACK = new Bounds(-9, 0, -24, 9, 8, 1);

    private static final Bounds ROUND_THE_HANDS = new Bounds(-1.4f, 0, -2, 1.4f, 2.2f, 0.5f);

    /** As many as the Godot add-on's shaders take for a part of a pool. */
    private static final int MOST_POOLED_JOINTS = 64;

    /**
     * A staged model.
     *
     * @param scene with any clip that was generated for it
     * @param world an environment's triangles as a song starts, and none for other types
     */
    public record Staged(Scene scene, Staging staging, WorldTriangles world) {}

    private Stager() {}

    public static Staged stage(Scene prepared, ResolvedSpec spec, Notes notes) {
        Scene scene = IdleMotion.addedTo(prepared, notes);
        List<Integer> clips = ClipChoice.playing(scene, spec.type(), notes);
        ScenePose pose = ScenePose.opening(scene, clips);
        List<PosedPrimitive> parts = pose.primitives(new Matrix4f());
        WorldTriangles world = new WorldTriangles(spec.type() == ModType.ENVIRONMENT ? parts : List.of());
        Staging staging =
                switch (spec.type()) {
                    case ENVIRONMENT -> environment(pose, world, spec, clips, notes);
                    case SKIN -> skin(pose, spec, clips, notes);
                    default -> object(pose, PosedPrimitive.bounds(parts), spec, clips, notes);
                };
        return new Staged(scene, staging, world);
    }

    private static Staging environment(
            ScenePose pose, WorldTriangles world, ResolvedSpec spec, List<Integer> clips, Notes notes) {
        Bounds subject = Subject.of(world.parts());
        Footing footing = EnvironmentPlacement.decide(pose, world, subject, spec.player(), notes);
        List<String> inTheWay =
                NoteLanes.obstructions(new Surroundings(world, footing.scale()), footing.position(), footing.yaw())
                        .stream()
                        .map(sight -> pose.scene()
                                .nodes()
                                .get(world.part(sight.triangle()).node())
                                .label())
                        .toList();
        Matrix4f placement = footing.matrix();
        return new Staging(
                spec,
                placement,
                Map.of(),
                clips,
                LightLevels.decide(pose, placement, subject.size(), notes),
                ROUND_THE_TRACK,
                inTheWay);
    }

    private static Staging object(ScenePose pose, Bounds box, ResolvedSpec spec, List<Integer> clips, Notes notes) {
        Matrix4f placement =
                ObjectPlacement.decide(spec.type(), box, spec.player(), notes).matrix();
        return new Staging(
                spec,
                placement,
                Map.of(),
                clips,
                LightLevels.decide(pose, placement, box.size(), notes),
                Transforms.place(box, placement),
                List.of());
    }

    private static void noteWhatPoolsLeaveStill(Scene scene, Notes notes) {
        // Batching may join all skins into one.
        Set<Map.Entry<Integer, Matrix4fc>> joints = new HashSet<>();
        for (Node node : scene.nodes()) {
            NodeMesh drawing = node.drawing();
            if (drawing != null && !drawing.morphWeights().isEmpty()) {
                notes.add(
                        "In Godot, a skin's morph targets stay at 0. Move it by nodes or joints instead", node.label());
            }
            Skin skin = drawing == null ? null : drawing.skin();
            for (int i = 0; skin != null && i < skin.joints().size(); i++) {
                joints.add(Map.entry(skin.joints().get(i), skin.inverseBinds().get(i)));
            }
        }
        if (joints.size() > MOST_POOLED_JOINTS) {
            notes.add("This skin has " + joints.size() + " joints. In Godot, a part with over " + MOST_POOLED_JOINTS
                    + " does not bend, and follows only the first. Use fewer");
        }
    }

    private static Staging skin(ScenePose pose, ResolvedSpec spec, List<Integer> clips, Notes notes) {
        IntStream.range(0, pose.scene().nodes().size())
                .filter(node -> pose.scene().nodes().get(node).light() != null)
                .forEach(node -> notes.add(
                        "A skin is drawn many times over, so its lights stay off",
                        pose.scene().labelOfLight(node)));
        noteWhatPoolsLeaveStill(pose.scene(), notes);
        return new Staging(
                spec,
                new Matrix4f(),
                SlotPlacements.decide(pose, spec, notes),
                clips,
                List.of(),
                ROUND_THE_HANDS,
                List.of());
    }
}
