package dev.cloudbaker.pipeline.packing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pack.glb.SceneEntry;
import dev.cloudbaker.pack.io.MappedFile;
import dev.cloudbaker.pack.io.WholeFile;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.geometry.Encoding;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Light;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.texture.plan.TexturePlan;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3fc;

/** Writes a batched scene as a pack's {@code scene.glb.zst}. Its nodes keep their indices, and the LOD nodes follow them. */
public final class GlbWriter {
    private final Gltf gltf = new Gltf();
    private final GlbAccessors accessors = new GlbAccessors(gltf);
    private final int startingLod;
    private final GlbMeshes meshes;
    private final IdentityHashMap<Skin, Integer> skins = new IdentityHashMap<>();
    private final Map<Object, Integer> keys = new HashMap<>();

    private GlbWriter(Function<TextureUse, String> textures, int startingLod) {
        this.startingLod = startingLod;
        meshes = new GlbMeshes(gltf, new GlbMaterials(gltf, textures), startingLod);
    }

    /** Writes {@code startingLod} and the coarser levels. */
    public static void write(
            Scene scene, TexturePlan textures, int startingLod, Platform platform, BakeCache cache, Path file)
            throws IOException {
        List<ByteBuffer> glb = glb(scene, textures::entry, startingLod);
        String key = cache.key(inputs -> glb.forEach(inputs.add(platform)::add));
        Optional<ByteBuffer> compressed = cache.find(BakeCache.Kind.SCENE, key);
        if (compressed.isPresent()) {
            WholeFile.write(file, WholeFile.of(List.of(compressed.get())));
            return;
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            SceneEntry.write(glb, platform, out);
        }
        cache.store(BakeCache.Kind.SCENE, key, List.of(MappedFile.read(file)));
    }

    /** The GLB in pieces, not compressed. {@code textures} names the entry of each. */
    public static List<ByteBuffer> glb(Scene scene, Function<TextureUse, String> textures, int startingLod) {
        GlbWriter writer = new GlbWriter(textures, startingLod);
        writer.gltf.require("KHR_mesh_quantization");
        writer.gltf
                .root
                .put("scene", 0)
                .putObject("asset")
                .put("version", "2.0")
                .put("generator", "Cloud Baker");
        writer.writeNodes(scene.nodes());
        scene.animations().forEach(writer::writeAnimation);
        return writer.gltf.finish();
    }

    private void writeNodes(List<Node> nodes) {
        List<ObjectNode> written = new ArrayList<>();
        ObjectNode top = gltf.named("");
        for (Node node : nodes) {
            ObjectNode json = placed(node.name(), node.local());
            if (node.extras() != null) {
                json.set("extras", node.extras());
            }
            if (node.light() != null) {
                gltf.extension(json, "KHR_lights_punctual").put("light", writeLight(node.light()));
            }
            ArrayNode siblings = node.parent() == Node.NO_PARENT
                    ? top.withArrayProperty("nodes")
                    : written.get(node.parent()).withArrayProperty("children");
            siblings.add(gltf.add("nodes", json));
            written.add(json);
        }
        gltf.add("scenes", top);
        for (int i = 0; i < nodes.size(); i++) {
            NodeMesh drawing = nodes.get(i).drawing();
            if (drawing != null) {
                writeDrawing(written.get(i), nodes.get(i).name(), drawing);
            }
        }
    }

    private ObjectNode placed(String name, Transform local) {
        ObjectNode json = gltf.named(name);
        if (!local.equals(Transform.IDENTITY)) {
            Gltf.putFloats(json, "translation", floats(List.of(local), Animation.Target.TRANSLATION));
            Gltf.putFloats(json, "rotation", floats(List.of(local), Animation.Target.ROTATION));
            Gltf.putFloats(json, "scale", floats(List.of(local), Animation.Target.SCALE));
        }
        return json;
    }

    private void writeDrawing(ObjectNode json, String name, NodeMesh drawing) {
        if (drawing.skin() != null) {
            json.put("skin", skins.computeIfAbsent(drawing.skin(), this::writeSkin));
        }
        drawing.morphWeights()
                .forEach(weight -> json.withArrayProperty("weights").add(weight));
        if (!drawing.instances().isEmpty()) {
            ObjectNode attributes =
                    gltf.extension(json, "EXT_mesh_gpu_instancing").putObject("attributes");
            for (Animation.Target part :
                    List.of(Animation.Target.TRANSLATION, Animation.Target.ROTATION, Animation.Target.SCALE)) {
                attributes.put(part.name(), accessors.numbers(floats(drawing.instances(), part), components(part)));
            }
        }
        List<Integer> levels = meshes.levelsOf(drawing.mesh());
        json.put("mesh", levels.get(0));
        ArrayNode ids = json.arrayNode();
        for (int level = 1; level < levels.size(); level++) {
            ids.add(gltf.add(
                    "nodes",
                    json.deepCopy()
                            .put("name", name + " LOD" + (startingLod + level))
                            .put("mesh", levels.get(level))));
        }
        if (!ids.isEmpty()) {
            gltf.extension(json, "MSFT_lod").set("ids", ids);
        }
    }

    private int writeSkin(Skin skin) {
        float[] matrices = new float[16 * skin.joints().size()];
        ObjectNode json = gltf.named("");
        for (int i = 0; i < skin.joints().size(); i++) {
            json.withArrayProperty("joints").add(skin.joints().get(i));
            new Matrix4f(skin.inverseBinds().get(i)).m03(0).m13(0).m23(0).m33(1).get(matrices, 16 * i);
        }
        return gltf.add("skins", json.put("inverseBindMatrices", accessors.numbers(matrices, 16)));
    }

    private int writeLight(Light light) {
        ArrayNode lights = gltf.extension(gltf.root, "KHR_lights_punctual").withArrayProperty("lights");
        ObjectNode json = lights.addObject().put("type", light.kind().id()).put("intensity", light.intensity());
        Gltf.putFloats(
                json,
                "color",
                light.colour().red(),
                light.colour().green(),
                light.colour().blue());
        if (light.range() > 0 && light.kind() != Light.Kind.DIRECTIONAL) {
            json.put("range", light.range());
        }
        if (light.kind() == Light.Kind.SPOT) {
            // The float nearest to a right angle is a little over one, which glTF does not allow.
            json.putObject("spot")
                    .put("innerConeAngle", light.innerCone())
                    .put("outerConeAngle", Math.min(1.5707963, light.outerCone()));
        }
        return lights.size() - 1;
    }

    private void writeAnimation(Animation animation) {
        ObjectNode json = gltf.named(animation.name());
        ArrayNode list = json.putArray("samplers");
        Map<ObjectNode, Integer> samplers = new HashMap<>();
        for (Animation.Channel channel : animation.channels()) {
            json.withArrayProperty("channels")
                    .addObject()
                    .put(
                            "sampler",
                            samplers.computeIfAbsent(
                                    sampler(channel), added -> list.add(added).size() - 1))
                    .putObject("target")
                    .put("node", channel.node())
                    .put("path", channel.target().name().toLowerCase(Locale.ROOT));
        }
        gltf.add("animations", json);
    }

    /** Clips repeat their key times and their still tracks many times over, and each is written once. */
    private ObjectNode sampler(Animation.Channel channel) {
        int input = keys.computeIfAbsent(FloatBuffer.wrap(channel.times()), key -> accessors.times(channel.times()));
        int output = keys.computeIfAbsent(
                List.of(FloatBuffer.wrap(channel.values()), channel.target(), channel.interpolation()),
                key -> channel.target() == Animation.Target.ROTATION
                        ? accessors.numbers(channel.values(), 4, Encoding.SNORM16)
                        : accessors.numbers(channel.values(), components(channel.target())));
        ObjectNode json = gltf.named("").put("input", input).put("output", output);
        return channel.interpolation() == Animation.Interpolation.LINEAR
                ? json
                : json.put("interpolation", channel.interpolation().name());
    }

    private static int components(Animation.Target target) {
        return target == Animation.Target.WEIGHTS ? 1 : target == Animation.Target.ROTATION ? 4 : 3;
    }

    /** One part of each transform, end to end. */
    private static float[] floats(List<Transform> transforms, Animation.Target part) {
        FloatBuffer values = FloatBuffer.allocate(components(part) * transforms.size());
        for (Transform transform : transforms) {
            if (part == Animation.Target.ROTATION) {
                Quaternionf unit = transform.rotation().normalize(new Quaternionf());
                Stream.of(unit.x, unit.y, unit.z, unit.w)
                        .forEach(value -> values.put(Math.max(-1, Math.min(1, value))));
            } else {
                Vector3fc vector = part == Animation.Target.SCALE ? transform.scale() : transform.translation();
                values.put(vector.x()).put(vector.y()).put(vector.z());
            }
        }
        return values.array();
    }
}
