package dev.cloudbaker.pipeline.geometry;

import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.MorphTarget;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Skin;
import dev.cloudbaker.pipeline.scene.Toon;
import dev.cloudbaker.pipeline.scene.Vertices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;

/**
 * Makes toon outlines into primitives of their own, so that they are batched, counted and drawn as any other. Each is a
 * shell round its surface, turned inside out. A width in metres goes into its positions. A width on the screen stays in
 * {@link Attribute#_TOON} for the client, and there it is 0 for all other vertices.
 */
public final class Outlines {
    private record Sized(Mesh mesh, float scale) {}

    private Outlines() {}

    /** Whether any surface of a scene still asks for an outline. */
    public static boolean areWanted(Scene scene) {
        return scene.primitives().stream().anyMatch(Outlines::isWanted);
    }

    /** The scene with its outlines. Nodes keep their indices. */
    public static Scene add(Scene plain) {
        if (!areWanted(plain)) {
            return plain;
        }
        Scene scene = withGapsInTheOrder(plain);
        List<Matrix4f> world = scene.worldMatrices();
        Map<Sized, Mesh> meshes = new HashMap<>();
        List<Node> nodes = new ArrayList<>(scene.nodes());
        for (int i = 0; i < nodes.size(); i++) {
            NodeMesh drawing = nodes.get(i).drawing();
            if (drawing != null && drawing.mesh().primitives().stream().anyMatch(Outlines::isWanted)) {
                Skin skin = drawing.skin();
                Matrix4fc toScene = skin == null
                        ? world.get(i).mul(drawing.copies().get(0).matrix(), new Matrix4f())
                        : world.get(skin.joints().get(0))
                                .mul(skin.inverseBinds().get(0), new Matrix4f());
                Sized sized = new Sized(drawing.mesh(), Transforms.largestScale(toScene));
                nodes.set(
                        i,
                        nodes.get(i).withDrawing(drawing.withMesh(meshes.computeIfAbsent(sized, Outlines::outlined))));
            }
        }
        return new Scene(nodes, scene.animations(), scene.avatar());
    }

    /** A scene that asks for outlines, no longer asking. */
    public static Scene leaveOut(Scene scene) {
        return areWanted(scene) ? scene.mapPrimitives(Outlines::bare) : scene;
    }

    /** A scene that has its outlines, without their shells. */
    public static Scene remove(Scene outlined) {
        return outlined.mapMeshes(mesh -> mesh.withPrimitives(mesh.primitives().stream()
                .filter(primitive -> !primitive.material().surface().isOutline())
                .toList()));
    }

    /** Doubles each render order, if a blended shell needs the place after its surface's. */
    private static Scene withGapsInTheOrder(Scene scene) {
        if (scene.primitives().stream()
                .noneMatch(each -> each.material().surface().blends() && isWanted(each))) {
            return scene;
        }
        return scene.mapPrimitives(primitive -> {
            RenderState surface = primitive.material().surface();
            int order = Math.max(
                    -RenderState.FURTHEST_ORDER, Math.min(2 * surface.renderOrder(), RenderState.FURTHEST_ORDER - 1));
            return primitive.withMaterial(primitive.material().withSurface(surface.withRenderOrder(order)));
        });
    }

    private static boolean isWanted(Primitive primitive) {
        if (!primitive.vertices().has(Attribute._TOON)
                || primitive.material().surface().isOutline()) {
            return false;
        }
        float[] toon = primitive.vertices().get(Attribute._TOON);
        return Arrays.stream(primitive.indices()).anyMatch(vertex -> toon[2 * vertex + 1] > 0);
    }

    private static Primitive bare(Primitive primitive) {
        return isWanted(primitive)
                ? primitive.withVertices(ToonVertices.withWidths(primitive.vertices(), vertex -> 0))
                : primitive;
    }

    private static Mesh outlined(Sized sized) {
        List<Primitive> surfaces = sized.mesh().primitives();
        Stream<Primitive> shells = surfaces.stream()
                .filter(surface -> isWanted(surface) && surface.vertices().has(Attribute.NORMAL))
                .map(surface -> shell(surface, sized.scale() > 0 ? sized.scale() : 1));
        return sized.mesh()
                .withPrimitives(Stream.concat(surfaces.stream().map(Outlines::bare), shells)
                        .toList());
    }

    private static Primitive shell(Primitive whole, float scale) {
        Primitive primitive = VertexOrder.compact(whole.withLevels(outlinedLevels(whole)), 0);
        RenderState surface = primitive.material().surface();
        Toon toon = (Toon) surface.shading();
        Vertices vertices = primitive.vertices();
        float[] values = vertices.get(Attribute._TOON);
        float[] pushes = new float[vertices.count()];
        for (int vertex = 0; vertex < pushes.length; vertex++) {
            pushes[vertex] = toon.styleOf(values, vertex).outline().onScreen() ? 0 : values[2 * vertex + 1] / scale;
        }
        Vertices pushed = vertices.with(
                        Attribute.POSITION, pushed(vertices.positions(), vertices.get(Attribute.NORMAL), pushes))
                .withTargets(vertices.targets().stream()
                        .map(target -> pushed(target, pushes))
                        .toList());
        // As in MToon, a blended shell comes straight after its surface, which hides it only if it writes depth.
        RenderState state = new RenderState(
                surface.alphaMode(),
                surface.alphaCutoff(),
                false,
                new Toon(toon.styles(), true),
                surface.renderOrder() + 1,
                surface.writesDepth());
        return new Primitive(
                ToonVertices.withWidths(pushed, vertex -> pushes[vertex] > 0 ? 0 : values[2 * vertex + 1]),
                primitive.levels(),
                primitive
                        .material()
                        .withSurface(state)
                        .withName("outline of " + primitive.material().name()));
    }

    /** The triangles that have any width, turned over. A level that has none repeats the one before. */
    private static List<Primitive.Level> outlinedLevels(Primitive primitive) {
        float[] toon = primitive.vertices().get(Attribute._TOON);
        List<Primitive.Level> levels = new ArrayList<>();
        for (Primitive.Level level : primitive.levels()) {
            int[] all = level.indices();
            int[] wide = Triangles.filter(
                    all, at -> toon[2 * all[at] + 1] + toon[2 * all[at + 1] + 1] + toon[2 * all[at + 2] + 1] > 0);
            levels.add(
                    wide.length == 0
                            ? levels.get(levels.size() - 1)
                            : new Primitive.Level(Triangles.reversed(wide), level.error()));
        }
        return levels;
    }

    private static MorphTarget pushed(MorphTarget target, float[] pushes) {
        float[] normals = target.normals();
        return normals == null
                ? target
                : new MorphTarget(
                        pushed(
                                Objects.requireNonNullElseGet(target.positions(), () -> new float[normals.length]),
                                normals,
                                pushes),
                        normals);
    }

    private static float[] pushed(float[] positions, float[] normals, float[] pushes) {
        float[] result = positions.clone();
        for (int at = 0; at < result.length; at++) {
            result[at] += normals[at] * pushes[at / 3];
        }
        return result;
    }
}
