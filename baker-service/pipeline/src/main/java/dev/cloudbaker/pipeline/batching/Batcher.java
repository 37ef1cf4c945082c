package dev.cloudbaker.pipeline.batching;

import dev.cloudbaker.pipeline.geometry.Joining;
import dev.cloudbaker.pipeline.outcome.Notes;
import dev.cloudbaker.pipeline.scene.Drawing;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4f;

/** Turns a scene into one whose meshes sit on leaf nodes, in as few draws as an {@link Effort} allows. */
public final class Batcher {
    static final String BLENDED_APART =
            "Blended meshes keep a draw each, so that they can be sorted from back to front, with these materials";
    static final String BLENDED_MERGED =
            "To keep the draw-call budget, blended meshes were merged and may show in the wrong order, with these materials";

    private final Scene scene;
    private final Anchors anchors;
    private final Effort effort;
    private final Notes notes;
    private final List<Batch> batches = new ArrayList<>();

    private Batcher(Scene scene, Set<Integer> keep, Effort effort, Notes notes) {
        this.scene = scene;
        this.anchors = new Anchors(scene, keep);
        this.effort = effort;
        this.notes = notes;
    }

    /** Geometry under a node in {@code keep} stays under it, and merges with nothing outside it. */
    public static Batched batch(Scene scene, Set<Integer> keep, Effort effort, Notes notes) {
        Batcher batcher = new Batcher(scene, keep, effort, notes);
        List<Part> rigid = batcher.batchSkinned(batcher.batchMorphs());
        batcher.batches.addAll(RigidBatches.of(rigid, batcher.anchors, effort, notes));
        List<Integer> used = rigid.stream()
                .map(part -> batcher.anchors.anchor(part.node()))
                .distinct()
                .toList();
        if (batcher.batches.size() > 1) {
            used.forEach(anchor -> batcher.anchors.noteApart(anchor, notes));
        }
        return Hierarchy.rebuild(scene, batcher.anchors, batcher.batches, notes);
    }

    /** What to say of a blended material that has several meshes. */
    static String blendedNote(Effort effort) {
        return effort.reaches(Effort.MERGE_BLENDED) ? BLENDED_MERGED : BLENDED_APART;
    }

    /** Takes what morph targets move, and returns all else as parts. */
    private List<Part> batchMorphs() {
        List<Part> parts = new ArrayList<>();
        Map<Mesh, Morphs.Parted> parted = new HashMap<>();
        for (int index = 0; index < scene.nodes().size(); index++) {
            Node node = scene.nodes().get(index);
            Drawing drawing = node.drawing();
            if (drawing == null) {
                continue;
            }
            Morphs.Parted halves = parted.computeIfAbsent(drawing.mesh(), mesh -> Morphs.part(mesh, effort, notes));
            if (!halves.moving().primitives().isEmpty()) {
                batches.addAll(Morphs.batches(index, node, drawing.withMesh(halves.moving()), anchors));
                notes.add(
                        "What morph targets move keeps a draw of its own, so that no other vertex needs them, in",
                        node.label());
            } else if (!drawing.mesh().targetNames().isEmpty()) {
                notes.add("Morph targets that move nothing were dropped from", node.label());
            }
            for (Transform copy : drawing.copies()) {
                Matrix4f matrix = copy.matrix().mulLocalAffine(anchors.relative(index));
                for (Primitive primitive : halves.still()) {
                    parts.add(new Part(
                            node.label(),
                            index,
                            primitive,
                            matrix,
                            drawing.skin(),
                            drawing.copies().size()));
                }
            }
        }
        return parts;
    }

    /** Takes skinned parts, and the rigid ones on their bones that can join one of their draws. Returns the others. */
    private List<Part> batchSkinned(List<Part> parts) {
        List<Part> rigid = new ArrayList<>();
        List<Matrix4f> world = scene.worldMatrices();
        Part.grouped(parts, part -> anchors.keeper(part.node())).forEach((keeper, own) -> {
            List<Skeleton> skeletons = skeletons(own);
            for (Part part : own.stream().filter(each -> each.skin() == null).toList()) {
                int bone = anchors.anchor(part.node());
                skeletons.stream()
                        .filter(skeleton -> !part.blends()
                                && part.authoredCopies() == 1
                                && bone != Node.NO_PARENT
                                && skeleton.carries(bone, world.get(bone)))
                        .findFirst()
                        .ifPresentOrElse(skeleton -> skeleton.takeRigid(part, bone), () -> rigid.add(part));
            }
            skeletons.forEach(skeleton -> batchSkeleton(skeleton, keeper));
        });
        return rigid;
    }

    private List<Skeleton> skeletons(List<Part> parts) {
        List<Skeleton> skeletons = new ArrayList<>();
        for (Part part : parts) {
            Skin skin = part.skin();
            if (skin != null && skeletons.stream().noneMatch(skeleton -> skeleton.take(part, skin))) {
                if (!skeletons.isEmpty()) {
                    notes.add(
                            "These skinned meshes have another skeleton or bind pose, so they merge only among themselves",
                            part.name());
                }
                Skeleton skeleton = new Skeleton();
                skeleton.take(part, skin);
                skeletons.add(skeleton);
            }
        }
        return skeletons;
    }

    private void batchSkeleton(Skeleton skeleton, int keeper) {
        Skin skin = skeleton.skin();
        Part.grouped(skeleton.parts(), part -> part.primitive().material()).forEach((material, alike) -> {
            boolean blended = material.surface().blends() && alike.size() > 1;
            if (blended) {
                notes.add(blendedNote(effort), material.name());
            }
            for (List<Part> draw : blended && !effort.reaches(Effort.MERGE_BLENDED)
                    ? alike.stream().map(List::of).toList()
                    : List.of(alike)) {
                String name = Batch.nameOf(draw);
                Mesh mesh = Batch.meshOf(
                        name, Joining.join(draw.stream().map(Part::primitive).toList()));
                batches.add(Batch.of(name, keeper, new Drawing(mesh, skin, List.of(), List.of())));
            }
        });
    }
}
