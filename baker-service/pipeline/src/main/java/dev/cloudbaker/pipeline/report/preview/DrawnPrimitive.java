package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pipeline.geometry.Directions;
import dev.cloudbaker.pipeline.geometry.PosedPrimitive;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * One copy of one primitive, ready to draw. Copies share their arrays, so instancing costs no memory per vertex.
 *
 * @param bounds in the scene's space
 */
record DrawnPrimitive(
        int node,
        float[] positions,
        float @Nullable [] normals,
        float @Nullable [] tangents,
        int[] indices,
        PrimitiveMaterial paint,
        Matrix4fc toScene,
        Bounds bounds) {

    /** All that a scene draws at one level. */
    static List<DrawnPrimitive> of(Showing showing, int lod, PreviewTextures textures) {
        return of(showing, lod, textures, Show.NONE);
    }

    /** The same, with the hands' channels of a show in their colours. */
    static List<DrawnPrimitive> of(Showing showing, int lod, PreviewTextures textures, Show show) {
        Map<Material, Map<TextureSlot, MipChain>> texels =
                textures.load(showing.pose().scene());
        Map<Primitive, PrimitiveMaterial> paints = new HashMap<>();
        List<DrawnPrimitive> parts = new ArrayList<>();
        for (PosedPrimitive posed : showing.pose().primitives(showing.placement())) {
            Vertices vertices = posed.vertices();
            if (posed.primitive().triangles(lod) > 0) {
                parts.add(new DrawnPrimitive(
                        posed.node(),
                        vertices.positions(),
                        vertices.has(Attribute.NORMAL) ? vertices.get(Attribute.NORMAL) : null,
                        vertices.has(Attribute.TANGENT) ? vertices.get(Attribute.TANGENT) : null,
                        posed.primitive().level(lod).indices(),
                        paints.computeIfAbsent(
                                posed.primitive(),
                                key -> PrimitiveMaterial.of(
                                        key, Objects.requireNonNull(texels.get(key.material())), show)),
                        posed.toWorld(),
                        posed.bounds()));
            }
        }
        return parts;
    }

    /** As a client draws: solids nearest first, then blended parts furthest first, each within its render order. */
    static Comparator<DrawnPrimitive> inDrawOrder(Vector3fc eye) {
        return Comparator.comparing(
                        (DrawnPrimitive part) -> part.paint.surface().blends())
                .thenComparingInt(part -> part.paint.surface().renderOrder())
                .thenComparingDouble(part -> (part.paint.surface().blends() ? -1 : 1)
                        * eye.distanceSquared(part.bounds.centre(0), part.bounds.centre(1), part.bounds.centre(2)));
    }

    /** An outline with the widths that it has on the screen, or else this. */
    DrawnPrimitive seenBy(PreviewCamera camera) {
        PrimitiveMaterial.ToonLayers toon = paint.toon();
        if (toon == null || !toon.shading().outline() || normals == null) {
            return this;
        }
        Matrix4f toCamera = camera.view().mul(toScene, new Matrix4f());
        float perDepth = camera.lens().halfHeight() / Math.max(Float.MIN_NORMAL, Transforms.largestScale(toScene));
        float[] pushed = new float[positions.length];
        Vector3f point = new Vector3f();
        Vector3f normal = new Vector3f();
        for (int vertex = 0; vertex < positions.length / 3; vertex++) {
            float depth = -toCamera.transformPosition(Directions.read(positions, 3 * vertex, point)).z;
            Fragment.unit(Directions.read(normals, 3 * vertex, normal));
            Directions.read(positions, 3 * vertex, point)
                    .fma(toon.vertices()[2 * vertex + 1] * depth * perDepth, normal);
            Directions.write(point, pushed, 3 * vertex);
        }
        return new DrawnPrimitive(node, pushed, normals, tangents, indices, paint, toScene, bounds);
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
}
