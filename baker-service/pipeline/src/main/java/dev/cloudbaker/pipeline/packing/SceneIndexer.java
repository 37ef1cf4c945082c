package dev.cloudbaker.pipeline.packing;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.Placement;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.PlayArea;
import dev.cloudbaker.pipeline.geometry.MeshInstance;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.Staging;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/** Works out what the manifest says of a scene: each batch's bounds, errors and range. */
public final class SceneIndexer {
    /** A thing is out of sight at this many times its size, where it spans 0.1°: two pixels of a headset. */
    private static final float SIZES_IN_SIGHT = 573;

    private SceneIndexer() {}

    /** {@code playArea} is given if the scene holds only what shows from there. */
    public static SceneIndex index(PlatformScene mod, List<Double> lodLoss, @Nullable PlayArea playArea) {
        Scene scene = mod.scene();
        ScenePose rest = ScenePose.rest(scene);
        Map<Integer, List<MeshInstance>> placements = MeshInstance.all(scene).stream()
                .collect(Collectors.groupingBy(MeshInstance::node, TreeMap::new, Collectors.toList()));
        List<SceneIndex.Batch> batches = new ArrayList<>();
        BitSet scaled = scaledByAnimation(scene);
        Bounds whole = Bounds.EMPTY;
        for (Map.Entry<Integer, List<MeshInstance>> entry : placements.entrySet()) {
            int node = entry.getKey();
            NodeMesh drawing = Objects.requireNonNull(scene.nodes().get(node).drawing());
            float scale = entry.getValue().stream()
                    .map(placement -> Transforms.largestScale(placement.world()))
                    .max(Float::compare)
                    .orElseThrow();
            Bounds one = reach(drawing.mesh());
            Bounds bounds = drawing.skin() == null
                    ? drawing.copies().stream()
                            .map(copy -> Transforms.place(one, copy.matrix()))
                            .reduce(Bounds.EMPTY, Bounds::union)
                    : drawing.mesh().primitives().stream()
                            .map(primitive -> Bounds.of(rest.positions(node, primitive)))
                            .reduce(Bounds.EMPTY, Bounds::union);
            Bounds placed = drawing.skin() == null ? Transforms.place(bounds, rest.world(node)) : bounds;
            whole = whole.union(placed);
            List<Float> errors = IntStream.range(0, Manifest.LEVELS)
                    .mapToObj(lod -> scale
                            * drawing.mesh().primitives().stream()
                                    .map(primitive -> primitive.level(lod).error())
                                    .max(Float::compare)
                                    .orElseThrow())
                    .toList();
            // An animation may grow a thing from nothing, so the size at rest is no guide to one that it scales.
            float range =
                    scaled.get(node) ? Float.MAX_VALUE : SIZES_IN_SIGHT * Math.max(one.size() * scale, placed.size());
            batches.add(new SceneIndex.Batch(node, bounds, errors, range));
        }
        Map<SkinSlot, Integer> slots = new EnumMap<>(SkinSlot.class);
        mod.spec().slots().forEach((slot, node) -> slots.put(slot, mod.survivor(node)));
        Staging staging = mod.plan().staging();
        Map<SkinSlot, Placement> slotPlacements = new EnumMap<>(SkinSlot.class);
        staging.slotPlacements().forEach((slot, matrix) -> slotPlacements.put(slot, placement(matrix)));
        return new SceneIndex(
                whole,
                placement(staging.placement()),
                playArea,
                batches,
                mod.clips(),
                mod.lights(),
                lodLoss,
                mod.outlinesGoFirst(),
                slots,
                slotPlacements,
                mod.effects(),
                mod.spec().show(),
                scene.avatar());
    }

    private static Placement placement(Matrix4fc matrix) {
        return Placement.of(matrix.get(new float[16]));
    }

    /** The box round a mesh with any one of its morph targets applied. */
    private static Bounds reach(Mesh mesh) {
        Bounds box = mesh.bounds();
        for (Primitive primitive : mesh.primitives()) {
            float[] positions = primitive.vertices().positions();
            for (MorphTarget target : primitive.vertices().targets()) {
                if (target.positions() != null) {
                    float[] moved = target.positions().clone();
                    for (int at = 0; at < moved.length; at++) {
                        moved[at] += positions[at];
                    }
                    box = box.union(Bounds.of(moved));
                }
            }
        }
        return box;
    }

    /** The nodes at or below one whose scale an animation changes. */
    private static BitSet scaledByAnimation(Scene scene) {
        BitSet scaled = new BitSet();
        scene.animations().stream()
                .flatMap(animation -> animation.channels().stream())
                .filter(channel -> channel.target() == Animation.Target.SCALE)
                .forEach(channel -> scaled.set(channel.node()));
        for (int node = 0; node < scene.nodes().size(); node++) {
            int parent = scene.nodes().get(node).parent();
            scaled.set(node, scaled.get(node) || (parent != Node.NO_PARENT && scaled.get(parent)));
        }
        return scaled;
    }
}
