package dev.cloudbaker.pipeline.geometry;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/** Where a scene's nodes and vertices are at one moment. */
public final class ScenePose {
    private final Scene scene;
    private final List<Matrix4f> world;

    private ScenePose(Scene scene) {
        this.scene = scene;
        this.world = scene.worldMatrices();
    }

    /** The scene as it stands when nothing plays. */
    public static ScenePose rest(Scene scene) {
        return new ScenePose(scene);
    }

    /** The scene as a song starts, with these of its clips playing. What a clip grows from next to nothing is shown grown. */
    public static ScenePose opening(Scene scene, List<Integer> clips) {
        return posed(scene, clips.stream().map(scene.animations()::get).toList(), Keyframes::timeWhenGrown);
    }

    /** The scene with each of some clips a share of the way through. */
    public static ScenePose partWay(Scene scene, List<Animation> clips, float share) {
        return posed(scene, clips, clip -> share * clip.seconds());
    }

    private static ScenePose posed(Scene scene, List<Animation> clips, Function<Animation, Float> time) {
        List<Node> nodes = new ArrayList<>(scene.nodes());
        for (Animation clip : clips) {
            float seconds = time.apply(clip);
            for (Animation.Channel channel : clip.channels()) {
                Node node = nodes.get(channel.node());
                nodes.set(channel.node(), animated(node, channel.target(), Keyframes.at(channel, seconds)));
            }
        }
        return new ScenePose(new Scene(nodes, scene.animations(), scene.avatar()));
    }

    /** Every copy of every primitive, through a further transform. Any pose of one scene lists them in the same order. */
    public List<PosedPrimitive> primitives(Matrix4fc placement) {
        Map<Vertices, Bounds> boxes = new HashMap<>();
        List<PosedPrimitive> parts = new ArrayList<>();
        for (int node = 0; node < scene.nodes().size(); node++) {
            NodeMesh drawing = scene.nodes().get(node).drawing();
            if (drawing == null) {
                continue;
            }
            List<Matrix4f> copies = placements(node).stream()
                    .map(copy -> copy.mulLocalAffine(placement))
                    .toList();
            for (Primitive primitive : drawing.mesh().primitives()) {
                Vertices vertices = deformed(node, primitive.vertices());
                Bounds box = boxes.computeIfAbsent(vertices, key -> Bounds.of(key.positions()));
                for (int copy = 0; copy < copies.size(); copy++) {
                    Matrix4f toWorld = copies.get(copy);
                    parts.add(new PosedPrimitive(
                            node, copy, primitive, vertices, toWorld, Transforms.place(box, toWorld)));
                }
            }
        }
        return parts;
    }

    /** A scene whose rest pose is this pose, for drawing it. */
    public Scene scene() {
        return scene;
    }

    /** A node's transform into the scene's space. */
    public Matrix4fc world(int node) {
        return world.get(node);
    }

    /** The morphed and skinned vertices of one of a node's primitives in the scene's space, instance after instance. */
    public float[] positions(int node, Primitive primitive) {
        float[] own = deformed(node, primitive.vertices()).positions();
        List<Matrix4f> placements = placements(node);
        float[] result = new float[own.length * placements.size()];
        Vector3f point = new Vector3f();
        int next = 0;
        for (Matrix4f placement : placements) {
            for (int i = 0; i < own.length; i += 3, next += 3) {
                store(placement.transformPosition(own[i], own[i + 1], own[i + 2], point), result, next);
            }
        }
        return result;
    }

    /** For each copy that a node draws, the transform from its deformed vertices into the scene's space. */
    private List<Matrix4f> placements(int node) {
        NodeMesh drawing = drawing(node);
        Skin skin = drawing.skin();
        return drawing.copies().stream()
                .map(copy -> skin == null
                        ? copy.matrix().mulLocalAffine(world.get(node))
                        : copy.matrix().mulAffine(mirrorOf(skin)))
                .toList();
    }

    /**
     * A mirror if a skin's first joint is mirrored, which is how clients tell, and else the identity. It is kept out of the
     * skinned vertices and put in their placement, where it turns their faces as it does those of a mirrored node.
     */
    private Matrix4f mirrorOf(Skin skin) {
        return new Matrix4f().scaling(bend(skin, 0).determinant3x3() < 0 ? -1 : 1, 1, 1);
    }

    private Matrix4f bend(Skin skin, int joint) {
        return world(skin.joints().get(joint)).mul(skin.inverseBinds().get(joint), new Matrix4f());
    }

    /** Vertices after the node's morph weights and skin. */
    private Vertices deformed(int node, Vertices vertices) {
        NodeMesh drawing = drawing(node);
        Vertices morphed = vertices;
        for (int i = 0; i < vertices.targets().size(); i++) {
            float weight = drawing.morphWeights().get(i);
            MorphTarget target = vertices.targets().get(i);
            if (weight != 0 && target.positions() != null) {
                morphed = offset(morphed, Attribute.POSITION, target.positions(), weight);
            }
            if (weight != 0 && target.normals() != null && vertices.has(Attribute.NORMAL)) {
                morphed = offset(morphed, Attribute.NORMAL, target.normals(), weight);
            }
        }
        return drawing.skin() == null ? morphed : skinned(morphed, drawing.skin());
    }

    private NodeMesh drawing(int node) {
        return Objects.requireNonNull(scene.nodes().get(node).drawing(), "The node draws nothing");
    }

    private Vertices skinned(Vertices vertices, Skin skin) {
        Matrix4f mirror = mirrorOf(skin);
        Matrix4f[] palette = IntStream.range(0, skin.joints().size())
                .mapToObj(i -> bend(skin, i).mulLocalAffine(mirror))
                .toArray(Matrix4f[]::new);
        float[] joints = vertices.get(Attribute.JOINTS_0);
        float[] weights = vertices.get(Attribute.WEIGHTS_0);
        float[] positions = vertices.positions().clone();
        float[] normals = copy(vertices, Attribute.NORMAL);
        float[] tangents = copy(vertices, Attribute.TANGENT);
        Matrix4f blend = new Matrix4f();
        Matrix3f normalMatrix = new Matrix3f();
        Vector3f value = new Vector3f();
        for (int vertex = 0; vertex < positions.length / 3; vertex++) {
            blend.zero();
            for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
                if (weights[i] != 0) {
                    blend.fma4x3(palette[(int) joints[i]], weights[i]);
                }
            }
            store(blend.transformPosition(load(positions, 3 * vertex, value)), positions, 3 * vertex);
            if (normals.length > 0) {
                store(load(normals, 3 * vertex, value).mul(blend.cofactor3x3(normalMatrix)), normals, 3 * vertex);
            }
            if (tangents.length > 0) {
                store(blend.transformDirection(load(tangents, 4 * vertex, value)), tangents, 4 * vertex);
            }
        }
        Vertices result = vertices.with(Attribute.POSITION, positions);
        result = normals.length > 0 ? result.with(Attribute.NORMAL, normals) : result;
        return tangents.length > 0 ? result.with(Attribute.TANGENT, tangents) : result;
    }

    private static Node animated(Node node, Animation.Target target, float[] value) {
        Transform local = node.local();
        NodeMesh drawing = node.drawing();
        return switch (target) {
            case TRANSLATION ->
                node.moved(node.parent(), new Transform(new Vector3f(value), local.rotation(), local.scale()));
            case ROTATION ->
                node.moved(node.parent(), new Transform(local.translation(), Keyframes.rotation(value), local.scale()));
            case SCALE ->
                node.moved(node.parent(), new Transform(local.translation(), local.rotation(), new Vector3f(value)));
            case WEIGHTS -> {
                List<Float> weights =
                        IntStream.range(0, value.length).mapToObj(i -> value[i]).toList();
                yield drawing == null
                        ? node
                        : node.withDrawing(new NodeMesh(drawing.mesh(), drawing.skin(), weights, drawing.instances()));
            }
        };
    }

    private static Vertices offset(Vertices vertices, Attribute attribute, float[] offsets, float weight) {
        float[] values = vertices.get(attribute).clone();
        for (int i = 0; i < values.length; i++) {
            values[i] += weight * offsets[i];
        }
        return vertices.with(attribute, values);
    }

    private static float[] copy(Vertices vertices, Attribute attribute) {
        return vertices.has(attribute) ? vertices.get(attribute).clone() : new float[0];
    }

    private static Vector3f load(float[] values, int start, Vector3f into) {
        return into.set(values[start], values[start + 1], values[start + 2]);
    }

    private static void store(Vector3f value, float[] values, int start) {
        values[start] = value.x;
        values[start + 1] = value.y;
        values[start + 2] = value.z;
    }
}
