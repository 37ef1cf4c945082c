package dev.cloudbaker.pipeline.packing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pipeline.geometry.StoredSize;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes a mesh once for each level. The levels share its vertices. */
final class GlbMeshes {
    static final int LEVELS = 3;

    private final Gltf gltf;
    private final GlbMaterials materials;
    private final Map<Mesh, List<Integer>> meshes = new HashMap<>();
    private final Map<Primitive, List<ObjectNode>> primitives = new HashMap<>();

    GlbMeshes(Gltf gltf, GlbMaterials materials) {
        this.gltf = gltf;
        this.materials = materials;
    }

    /** The glTF mesh of one level. */
    int indexOf(Mesh mesh, int lod) {
        return meshes.computeIfAbsent(
                        mesh,
                        key -> IntStream.range(0, LEVELS)
                                .mapToObj(level -> write(mesh, level))
                                .toList())
                .get(lod);
    }

    private int write(Mesh mesh, int lod) {
        ObjectNode json = gltf.named(mesh.name());
        mesh.primitives()
                .forEach(primitive -> json.withArrayProperty("primitives")
                        .add(primitives.computeIfAbsent(primitive, this::write).get(lod)));
        mesh.targetNames()
                .forEach(name -> json.withObjectProperty("extras")
                        .withArrayProperty("targetNames")
                        .add(name));
        return gltf.add("meshes", json);
    }

    private List<ObjectNode> write(Primitive primitive) {
        Vertices vertices = primitive.vertices();
        ObjectNode json = gltf.named("").put("material", materials.indexOf(primitive.material()));
        ObjectNode attributes = json.putObject("attributes");
        for (Attribute attribute : vertices.attributes()) {
            float[] values = vertices.get(attribute);
            attributes.put(
                    attribute.name(),
                    attribute == Attribute.POSITION
                            ? gltf.boundedFloats(values, 3, Gltf.Target.VERTICES)
                            : StoredSize.isShort(attribute)
                                    ? gltf.shorts(values, attribute == Attribute.COLOR_0)
                                    : gltf.floats(values, attribute.components(), Gltf.Target.VERTICES));
        }
        for (MorphTarget target : vertices.targets()) {
            ObjectNode offsets = json.withArrayProperty("targets").addObject();
            offsets.put(
                    "POSITION",
                    target.positions() == null
                            ? gltf.zeros(vertices.count())
                            : gltf.boundedFloats(target.positions(), 3, Gltf.Target.VERTICES));
            if (target.normals() != null) {
                offsets.put("NORMAL", gltf.floats(target.normals(), 3, Gltf.Target.VERTICES));
            }
        }
        List<ObjectNode> levels = new ArrayList<>();
        for (int lod = 0; lod < LEVELS; lod++) {
            levels.add(
                    StoredSize.repeatsLevel(primitive, lod)
                            ? levels.get(lod - 1)
                            : json.deepCopy()
                                    .put(
                                            "indices",
                                            gltf.indices(
                                                    primitive.level(lod).indices(),
                                                    StoredSize.hasShortIndices(primitive))));
        }
        return levels;
    }
}
