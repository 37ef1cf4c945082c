package dev.cloudbaker.pipeline.optimise.visibility;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.profile.PlayArea;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.geometry.PosedPrimitive;
import dev.cloudbaker.pipeline.geometry.RayCaster;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.geometry.WorldTriangles;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.Stager;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.joml.Matrix4fc;

/** Which triangles of an environment show from the play area. What can move shows whole, and hides nothing. */
public final class Visibility {
    /** How many moments of each clip are looked at to find how near it brings things. */
    private static final int MOMENTS = 12;

    /**
     * One copy of a primitive.
     *
     * @param shown the triangles that show, by their number in the primitive
     * @param reach the box round everywhere that it gets to, in the player's coordinates
     */
    public record Part(PosedPrimitive posed, BitSet shown, boolean moves, Bounds reach) {}

    private final EyeBox eyes;
    private final List<Part> parts;

    private Visibility(EyeBox eyes, List<Part> parts) {
        this.eyes = eyes;
        this.parts = parts;
    }

    public static Visibility of(Stager.Staged staged, PlayArea area, BakeCache cache) {
        EyeBox eyes = new EyeBox(area, staged.staging().placement());
        WorldTriangles world = staged.world();
        BitSet movable = movable(staged.scene(), staged.staging().spec().keep());
        RayCaster.Surfaces surfaces = RayCaster.Surfaces.of(
                world,
                part -> part.primitive().material().surface().doubleSided(),
                // A creator's coarser level may cover less than the finest.
                part -> !movable.get(part.node())
                        && part.primitive().level(Manifest.LEVELS - 1).error() == 0
                        && part.primitive().material().surface().alphaMode() == RenderState.AlphaMode.OPAQUE);
        BitSet seen = BitSet.valueOf(cache.get(
                BakeCache.Kind.VISIBILITY,
                inputs -> {
                    world.addTo(inputs.add(surfaces.twoSided()).add(surfaces.stops()));
                    eyes.addTo(inputs);
                },
                () -> ByteBuffer.wrap(
                        new VisibilitySampler(world, surfaces, eyes).sample().toByteArray())));
        List<Bounds> reaches = reaches(staged, world.parts());
        List<Part> parts = new ArrayList<>();
        for (PosedPrimitive posed : world.parts()) {
            BitSet shown = new BitSet();
            shown.set(
                    0,
                    posed.triangles(),
                    movable.get(posed.node())
                            || staged.staging().spec().node(posed.node()).isProtected());
            parts.add(new Part(posed, shown, movable.get(posed.node()), reaches.get(parts.size())));
        }
        seen.stream()
                .forEach(triangle ->
                        parts.get(world.partNumber(triangle)).shown().set(world.numberInPart(triangle)));
        // The creator's own levels share no triangles, so they stay whole or go whole.
        parts.stream()
                .filter(part ->
                        part.posed().primitive().hasLevels() && !part.shown().isEmpty())
                .forEach(part -> part.shown().set(0, part.posed().triangles()));
        return new Visibility(eyes, parts);
    }

    public EyeBox eyes() {
        return eyes;
    }

    public List<Part> parts() {
        return parts;
    }

    /** Triangles that show, counting every copy. */
    public long shown() {
        return parts.stream().mapToLong(part -> part.shown().cardinality()).sum();
    }

    /** Says how much was removed, and names the nodes that went whole. */
    public List<String> notes(Scene scene) {
        Notes notes = new Notes();
        long all = parts.stream().mapToLong(part -> part.posed().triangles()).sum();
        if (shown() < all) {
            notes.add(String.format(
                    Locale.ROOT,
                    "%,d of %,d triangles cannot be seen from the play area, and were removed. \"viewpoint\": \"free\" in mod.json keeps them, and \"keep\" keeps a node.",
                    all - shown(),
                    all));
        }
        BitSet showing = new BitSet();
        parts.stream()
                .filter(part -> !part.shown().isEmpty())
                .forEach(part -> showing.set(part.posed().node()));
        parts.stream()
                .filter(part -> !showing.get(part.posed().node()))
                .sorted(Comparator.comparingInt(part -> -part.posed().triangles()))
                .forEach(part -> notes.add(
                        "Nothing of these nodes can be seen from the play area",
                        scene.nodes().get(part.posed().node()).label()));
        return notes.list();
    }

    /** The nodes that a clip or the game can move, bend or switch off. */
    private static BitSet movable(Scene scene, Set<Integer> kept) {
        BitSet moves = new BitSet();
        kept.forEach(moves::set);
        scene.animations().stream()
                .flatMap(clip -> clip.channels().stream())
                .filter(channel -> channel.target() != Animation.Target.WEIGHTS)
                .forEach(channel -> moves.set(channel.node()));
        scene.drawings()
                .map(NodeMesh::skin)
                .filter(Objects::nonNull)
                .forEach(skin -> skin.joints().forEach(moves::set));
        for (int index = 0; index < scene.nodes().size(); index++) {
            Node node = scene.nodes().get(index);
            NodeMesh drawing = node.drawing();
            if ((node.parent() != Node.NO_PARENT && moves.get(node.parent()))
                    || (drawing != null
                            && (drawing.skin() != null
                                    || !drawing.mesh().targetNames().isEmpty()))) {
                moves.set(index);
            }
        }
        return moves;
    }

    private static List<Bounds> reaches(Stager.Staged staged, List<PosedPrimitive> opening) {
        Matrix4fc placement = staged.staging().placement();
        List<Bounds> reaches = new ArrayList<>();
        opening.forEach(part -> reaches.add(Transforms.place(part.bounds(), placement)));
        List<Animation> playing = staged.staging().clips().stream()
                .map(staged.scene().animations()::get)
                .toList();
        for (int moment = 1; moment <= MOMENTS && !playing.isEmpty(); moment++) {
            List<PosedPrimitive> later = ScenePose.partWay(staged.scene(), playing, (float) moment / MOMENTS)
                    .primitives(placement);
            for (int part = 0; part < later.size(); part++) {
                reaches.set(part, reaches.get(part).union(later.get(part).bounds()));
            }
        }
        return reaches;
    }
}
