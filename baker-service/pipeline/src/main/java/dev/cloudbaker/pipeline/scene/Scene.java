package dev.cloudbaker.pipeline.scene;

import dev.cloudbaker.pack.manifest.Avatar;
import dev.cloudbaker.pipeline.image.Image;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * A model. Nodes refer to each other by index, and a parent comes before its children.
 *
 * @param avatar what a VRM adds, by the indices of these nodes
 */
public record Scene(
        List<Node> nodes,
        List<Animation> animations,
        @Nullable Avatar avatar) {
    /** A scene of nodes alone. */
    public static Scene of(List<Node> nodes) {
        return new Scene(nodes, List.of(), null);
    }

    /** This scene with other nodes in the same places. One that no longer draws loses the keys of its morph weights. */
    public Scene withNodes(List<Node> others) {
        List<Animation> clips = animations.stream()
                .map(clip -> clip.withChannels(clip.channels().stream()
                        .filter(channel -> channel.target() != Animation.Target.WEIGHTS
                                || others.get(channel.node()).drawing() != null)
                        .toList()))
                .toList();
        return new Scene(others, clips, avatar);
    }

    /** Each node's transform into the scene's space, at rest. */
    public List<Matrix4f> worldMatrices() {
        List<Matrix4f> world = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            Matrix4f local = node.local().matrix();
            world.add(node.parent() == Node.NO_PARENT ? local : local.mulLocalAffine(world.get(node.parent())));
        }
        return world;
    }

    /** What to call a node's light in a report. An FBX light hangs without a name under the creator's node. */
    public String labelOfLight(int node) {
        Node lamp = nodes.get(node);
        return lamp.name().isEmpty() && lamp.drawing() == null && lamp.parent() != Node.NO_PARENT
                ? labelOfLight(lamp.parent())
                : lamp.label();
    }

    /** What to call a clip in a report: its name, or else its number, as the Godot add-on does. */
    public String labelOfClip(int clip) {
        String name = animations.get(clip).name();
        return name.isEmpty() ? "clip " + clip : name;
    }

    /** What the nodes draw, in their order. */
    public Stream<NodeMesh> drawings() {
        return nodes.stream().map(Node::drawing).filter(Objects::nonNull);
    }

    /** Each distinct mesh once, in the order of first use. */
    public List<Mesh> meshes() {
        return drawings().map(NodeMesh::mesh).distinct().toList();
    }

    /** Each distinct primitive once, in the order of first use. */
    public List<Primitive> primitives() {
        return meshes().stream()
                .flatMap(mesh -> mesh.primitives().stream())
                .distinct()
                .toList();
    }

    /** Each distinct material once, in the order of first use. */
    public List<Material> materials() {
        return primitives().stream().map(Primitive::material).distinct().toList();
    }

    /** This scene with each mesh replaced. A mesh that several nodes share is changed once, and stays shared. */
    public Scene mapMeshes(UnaryOperator<Mesh> change) {
        Map<Mesh, Mesh> changed = new HashMap<>();
        List<Node> result = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            NodeMesh drawing = node.drawing();
            result.add(
                    drawing == null
                            ? node
                            : node.withDrawing(drawing.withMesh(changed.computeIfAbsent(drawing.mesh(), change))));
        }
        return new Scene(result, animations, avatar);
    }

    /** This scene with the image in each slot of each material replaced. */
    public Scene mapImages(BiFunction<Material, TextureSlot, Image> change) {
        return mapPrimitives(primitive -> {
            Material material = primitive.material();
            Map<TextureSlot, Texture> textures = new EnumMap<>(TextureSlot.class);
            material.textures()
                    .forEach((slot, texture) -> textures.put(slot, texture.withImage(change.apply(material, slot))));
            return primitive.withMaterial(material.withTextures(textures));
        });
    }

    /** This scene with each distinct primitive replaced. */
    public Scene mapPrimitives(UnaryOperator<Primitive> change) {
        Map<Primitive, Primitive> changed = new HashMap<>();
        return mapMeshes(mesh -> mesh.withPrimitives(mesh.primitives().stream()
                .map(primitive -> changed.computeIfAbsent(primitive, change))
                .toList()));
    }
}
