package dev.cloudbaker.cli.demo;

import static dev.cloudbaker.cli.demo.MeshBuilder.join;
import static dev.cloudbaker.cli.demo.MeshBuilder.pebble;
import static dev.cloudbaker.cli.demo.MeshBuilder.ring;

import dev.cloudbaker.cli.demo.GlbBuilder.Piece;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The avatar: a toon robot in headphones that dances, with antennae on springs. Its five materials are two more than
 * an avatar may have.
 */
final class BeatBot {
    private static final int KEYS = 17;
    private static final float BAR_SECONDS = 2;

    /** A joint, with its place in the scene, and its dance as a resting turn and a swing about X and Z in radians. */
    private enum Joint {
        HIPS(GlbBuilder.ROOT, 0, 0.62f, 0, 0, 0.07f),
        CHEST(0, 0, 0.8f, 0, 0.06f, -0.16f),
        HEAD(1, 0, 1.12f, 0, 0.16f, 0.18f),
        LEFT_ARM(1, 0.25f, 1.02f, -0.3f, 0.7f, 0.25f),
        LEFT_FOREARM(3, 0.35f, 0.82f, -1.2f, 0.5f, 0),
        RIGHT_ARM(1, -0.25f, 1.02f, -0.3f, -0.7f, 0.25f),
        RIGHT_FOREARM(5, -0.35f, 0.82f, -1.2f, -0.5f, 0),
        LEFT_THIGH(0, 0.11f, 0.58f, -0.2f, -0.2f, -0.07f),
        LEFT_SHIN(7, 0.12f, 0.34f, 0.35f, 0.35f, 0),
        RIGHT_THIGH(0, -0.11f, 0.58f, -0.2f, 0.2f, -0.07f),
        RIGHT_SHIN(9, -0.12f, 0.34f, 0.35f, -0.35f, 0),
        LEFT_HAND(4, 0.45f, 0.62f),
        RIGHT_HAND(6, -0.45f, 0.62f),
        LEFT_FOOT(8, 0.13f, 0.1f),
        RIGHT_FOOT(10, -0.13f, 0.1f),
        LEFT_ANTENNA(2, 0.33f, 1.42f),
        LEFT_ANTENNA_MIDDLE(15, 0.38f, 1.58f),
        LEFT_ANTENNA_TIP(16, 0.43f, 1.74f),
        RIGHT_ANTENNA(2, -0.33f, 1.42f),
        RIGHT_ANTENNA_MIDDLE(18, -0.38f, 1.58f),
        RIGHT_ANTENNA_TIP(19, -0.43f, 1.74f);

        private final int parent;
        private final float x;
        private final float y;
        private final float bend;
        private final float swing;
        private final float sway;

        Joint(int parent, float x, float y, float bend, float swing, float sway) {
            this.parent = parent;
            this.x = x;
            this.y = y;
            this.bend = bend;
            this.swing = swing;
            this.sway = sway;
        }

        /** One that does not dance by itself. */
        Joint(int parent, float x, float y) {
            this(parent, x, y, 0, 0, 0);
        }

        Vector3fc place() {
            return new Vector3f(x, y, 0);
        }

        MeshBuilder carry(MeshBuilder shape) {
            return shape.following(ordinal());
        }
    }

    private static final float OUTLINE_METRES = 0.008f;

    /** The bones that VRM requires. */
    private static final Map<String, Joint> HUMANOID = new TreeMap<>(Map.ofEntries(
            Map.entry("hips", Joint.HIPS),
            Map.entry("spine", Joint.CHEST),
            Map.entry("head", Joint.HEAD),
            Map.entry("leftUpperArm", Joint.LEFT_ARM),
            Map.entry("leftLowerArm", Joint.LEFT_FOREARM),
            Map.entry("leftHand", Joint.LEFT_HAND),
            Map.entry("leftUpperLeg", Joint.LEFT_THIGH),
            Map.entry("leftLowerLeg", Joint.LEFT_SHIN),
            Map.entry("leftFoot", Joint.LEFT_FOOT),
            Map.entry("rightUpperArm", Joint.RIGHT_ARM),
            Map.entry("rightLowerArm", Joint.RIGHT_FOREARM),
            Map.entry("rightHand", Joint.RIGHT_HAND),
            Map.entry("rightUpperLeg", Joint.RIGHT_THIGH),
            Map.entry("rightLowerLeg", Joint.RIGHT_SHIN),
            Map.entry("rightFoot", Joint.RIGHT_FOOT)));

    private BeatBot() {}

    static Map<String, byte[]> files() {
        GlbBuilder glb = new GlbBuilder();
        VrmBuilder vrm = new VrmBuilder(glb, "Beat Bot");
        for (Joint joint : Joint.values()) {
            Vector3fc parent = joint.parent == GlbBuilder.ROOT ? new Vector3f() : Joint.values()[joint.parent].place();
            int node = glb.node(joint.name(), joint.parent, joint.place().sub(parent, new Vector3f()));
            if (joint.swing != 0 || joint.sway != 0) {
                glb.animate("Dance", node, BAR_SECONDS, dance(joint));
            }
        }
        int skin = glb.skin(Arrays.stream(Joint.values()).map(Joint::place).toList());
        int body = glb.mesh(
                "Beat Bot",
                new Piece(shell(), vrm.toon(glb.material("Shell", 0xF2F0FA, 0, 1), 0x9A8FD8, OUTLINE_METRES)),
                new Piece(
                        rubber(),
                        vrm.shiny(vrm.toon(glb.material("Rubber", 0x2A2745, 0, 1), 0x16132B, OUTLINE_METRES), gloss())),
                new Piece(
                        trim(),
                        vrm.rimmed(
                                vrm.toon(glb.material("Trim", Painter.PINK, 0, 1), 0xA01478, OUTLINE_METRES),
                                Painter.GOLD)),
                new Piece(lights(), vrm.toon(glb.neon("Lights", Painter.CYAN), 0, 0)),
                new Piece(display(), vrm.toon(glb.glowing("Equaliser", 0x05040C, equaliser()), 0, 0)));
        glb.place("Beat Bot", body, 0, 0, 0).put("skin", skin);
        HUMANOID.forEach((role, joint) -> vrm.bone(role, joint.ordinal()));
        int head = vrm.collider(Joint.HEAD.ordinal(), new Vector3f(0, 0.24f, 0), 0.28f);
        vrm.spring(antenna(1, 0).ordinal(), 3, head);
        vrm.spring(antenna(-1, 0).ordinal(), 3, head);
        return Map.of("beat-bot.vrm", glb.bytes());
    }

    /** A sphere with one hard highlight. */
    private static byte[] gloss() {
        return Painter.png(
                64,
                64,
                (u, v) ->
                        Painter.solid(Painter.mix(0, 0x6A6AA0, 30 * (0.15f - Painter.distance(u - 0.3f, v - 0.25f)))));
    }

    /** A joint of an antenna, from 0 at the head to 2 at the tip. */
    private static Joint antenna(int side, int link) {
        return Joint.values()[(side > 0 ? Joint.LEFT_ANTENNA : Joint.RIGHT_ANTENNA).ordinal() + link];
    }

    private static MeshBuilder shell() {
        return join(
                Joint.HEAD.carry(pebble(0.28f, 0.22f, 0.22f, 0.6f, 32).at(0, 1.36f, 0)),
                Joint.CHEST.carry(pebble(0.21f, 0.19f, 0.15f, 0.6f, 24).at(0, 0.92f, 0)),
                Joint.HIPS.carry(pebble(0.17f, 0.08f, 0.12f, 0.7f, 20).at(0, 0.62f, 0)),
                pair(side -> forearm(side)
                        .carry(pebble(0.07f, 0.085f, 0.07f, 0.9f, 16).at(side * 0.45f, 0.6f, 0))),
                pair(side ->
                        shin(side).carry(pebble(0.09f, 0.085f, 0.14f, 0.65f, 16).at(side * 0.13f, 0.1f, 0.03f))));
    }

    private static MeshBuilder rubber() {
        return join(
                Joint.HEAD.carry(pebble(0.225f, 0.145f, 0.08f, 0.5f, 32).at(0, 1.355f, 0.16f)),
                Joint.CHEST.carry(pebble(0.1f, 0.3f, 0.09f, 0.6f, 16).at(0, 0.9f, 0)),
                pair(side -> limb(forearm(side), 0.045f, 0.25f, side * 26.5f)),
                pair(side -> limb(shin(side), 0.045f, 0.26f, side * 2.4f)),
                pair(side -> limb(antenna(side, 1), 0.012f, 0.17f, 180 - side * 17.4f)));
    }

    private static MeshBuilder trim() {
        MeshBuilder band = MeshBuilder.surface(
                24,
                8,
                (u, v) -> new Vector3f(
                        (0.31f + 0.018f * MeshBuilder.cos(v)) * MeshBuilder.sin(u / 2 - 0.25),
                        (0.27f + 0.018f * MeshBuilder.cos(v)) * MeshBuilder.cos(u / 2 - 0.25),
                        0.04f * MeshBuilder.sin(v)));
        return join(
                Joint.HEAD.carry(band.at(0, 1.38f, 0)),
                pair(side -> antenna(side, 2)
                        .carry(pebble(0.045f, 0.045f, 0.045f, 1, 16).at(side * 0.43f, 1.74f, 0))),
                pair(side ->
                        Joint.HEAD.carry(pebble(0.06f, 0.115f, 0.115f, 0.8f, 20).at(side * 0.3f, 1.35f, 0))),
                pair(side ->
                        Joint.CHEST.carry(pebble(0.075f, 0.075f, 0.075f, 1, 16).at(side * 0.24f, 1.02f, 0))),
                pair(side ->
                        shin(side).carry(pebble(0.098f, 0.025f, 0.15f, 0.6f, 16).at(side * 0.13f, 0.025f, 0.03f))));
    }

    private static MeshBuilder lights() {
        MeshBuilder smile = MeshBuilder.surface(10, 6, (u, v) -> {
            float reach = 0.06f + 0.007f * MeshBuilder.cos(v);
            return new Vector3f(
                    reach * MeshBuilder.sin(0.37 + 0.26 * u),
                    reach * MeshBuilder.cos(0.37 + 0.26 * u),
                    0.007f * MeshBuilder.sin(v));
        });
        return Joint.HEAD.carry(join(
                smile.at(0, 1.345f, 0.241f),
                pair(side -> pebble(0.03f, 0.048f, 0.012f, 0.85f, 16).at(side * 0.1f, 1.38f, 0.236f)),
                pair(side -> ring(0.065f, 0.009f, 20, 6).turned(0, 90, 0).at(side * 0.355f, 1.35f, 0))));
    }

    private static MeshBuilder display() {
        return Joint.CHEST.carry(MeshBuilder.box(0.2f, 0.12f, 0.03f).at(0, 0.93f, 0.14f));
    }

    private static byte[] equaliser() {
        float[] levels = {0.4f, 0.7f, 0.9f, 0.55f, 0.75f, 0.45f, 0.3f};
        return Painter.png(128, 64, (u, v) -> {
            float column = u * levels.length;
            boolean lit = Math.abs(column % 1 - 0.5f) < 0.32f && 1 - v < levels[(int) column] && v < 0.9f;
            return Painter.solid(lit ? Painter.mix(Painter.PINK, Painter.CYAN, 1.3f * v) : Painter.NIGHT);
        });
    }

    /** A limb that bends smoothly at a joint, leaning out by so many degrees. */
    private static MeshBuilder limb(Joint joint, float radius, float halfLength, float lean) {
        return MeshBuilder.surface(
                        12,
                        16,
                        (u, v) -> new Vector3f(
                                radius * MeshBuilder.sin(u), halfLength * (1 - 2 * v), radius * MeshBuilder.cos(u)))
                .turned(0, 0, lean)
                .at(joint.x, joint.y, 0)
                .map(vertex -> vertex.following(
                        joint.parent,
                        joint.ordinal(),
                        Math.max(0.01f, Math.min(0.99f, 0.5f + 3 * (vertex.v() - 0.5f)))));
    }

    private static float[] dance(Joint joint) {
        float[] rotations = new float[4 * KEYS];
        for (int key = 0; key < KEYS; key++) {
            double bar = (double) key / (KEYS - 1);
            Quaternionf turn = new Quaternionf()
                    .rotateZ(joint.sway * MeshBuilder.sin(bar))
                    .rotateX(joint.bend + joint.swing * MeshBuilder.sin(2 * bar));
            System.arraycopy(new float[] {turn.x, turn.y, turn.z, turn.w}, 0, rotations, 4 * key, 4);
        }
        return rotations;
    }

    /** A shape for the left side, 1, and for the right, -1. */
    private static MeshBuilder pair(IntFunction<MeshBuilder> side) {
        return join(side.apply(1), side.apply(-1));
    }

    private static Joint forearm(int side) {
        return side > 0 ? Joint.LEFT_FOREARM : Joint.RIGHT_FOREARM;
    }

    private static Joint shin(int side) {
        return side > 0 ? Joint.LEFT_SHIN : Joint.RIGHT_SHIN;
    }
}
