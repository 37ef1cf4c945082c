package dev.cloudbaker.pipeline.preview;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Drawing;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Slot;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * One copy of one primitive, ready to draw. Copies share their arrays, so instancing costs no memory per vertex.
 *
 * @param bounds in the scene's space
 */
record Part(
        float[] positions,
        float @Nullable [] normals,
        float @Nullable [] tangents,
        int[] indices,
        Paint paint,
        Matrix4fc toScene,
        Bounds bounds) {

    /** All that a scene draws at rest, at one level. */
    static List<Part> of(Scene scene, int lod, TextureCache textures) {
        Map<Material, Map<Slot, MipChain>> texels = textures.load(scene);
        Pose pose = Pose.rest(scene);
        Map<Primitive, Paint> paints = new HashMap<>();
        Map<Vertices, Bounds> boxes = new HashMap<>();
        List<Part> parts = new ArrayList<>();
        for (int node = 0; node < scene.nodes().size(); node++) {
            Drawing drawing = scene.nodes().get(node).drawing();
            if (drawing == null) {
                continue;
            }
            List<Matrix4f> placements = pose.placements(node);
            for (Primitive primitive : drawing.mesh().primitives()) {
                if (primitive.triangles(lod) == 0) {
                    continue;
                }
                Vertices vertices = pose.deformed(node, primitive.vertices());
                Paint paint = paints.computeIfAbsent(
                        primitive, key -> Paint.of(key, Objects.requireNonNull(texels.get(key.material()))));
                Bounds box = boxes.computeIfAbsent(vertices, key -> Bounds.of(key.positions()));
                for (Matrix4f placement : placements) {
                    parts.add(new Part(
                            vertices.positions(),
                            vertices.has(Attribute.NORMAL) ? vertices.get(Attribute.NORMAL) : null,
                            vertices.has(Attribute.TANGENT) ? vertices.get(Attribute.TANGENT) : null,
                            primitive.level(lod).indices(),
                            paint,
                            placement,
                            transformed(box, placement)));
                }
            }
        }
        return parts;
    }

    int triangles() {
        return indices.length / 3;
    }

    /** Whether its front faces wind clockwise in the scene. */
    boolean mirrored() {
        return toScene.determinant3x3() < 0;
    }

    /** Entry {@code index} of the indices as a position, through a transform. */
    Vector3f corner(int index, Matrix4fc transform, Vector3f into) {
        int at = 3 * indices[index];
        return transform.transformPosition(positions[at], positions[at + 1], positions[at + 2], into);
    }

    private static Bounds transformed(Bounds box, Matrix4fc matrix) {
        Vector3f min = new Vector3f();
        Vector3f max = new Vector3f();
        matrix.transformAab(box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ(), min, max);
        return new Bounds(min.x, min.y, min.z, max.x, max.y, max.z);
    }
}
