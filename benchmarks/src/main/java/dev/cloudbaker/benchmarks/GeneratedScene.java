package dev.cloudbaker.benchmarks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Png;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** A field of rough tiles, each a node with a mesh of its own of 100 triangles, sharing square textures. */
record GeneratedScene(int nodes, int textures, int textureSide) {
    static final GeneratedScene USUAL = new GeneratedScene(2_000, 6, 2048);
    static final GeneratedScene TEN_TIMES = new GeneratedScene(20_000, 60, 2048);

    private static final int COLUMNS = 10;
    private static final int ROWS = 5;
    private static final int VERTICES = (COLUMNS + 1) * (ROWS + 1);
    private static final int INDICES = 6 * COLUMNS * ROWS;
    private static final int VERTEX_BYTES = 5 * Float.BYTES;
    private static final int FLOAT = 5126;
    private static final int UNSIGNED_SHORT = 5123;
    private static final float RELIEF = 0.03f;

    /** Writes it to the scratch folder, and returns the command for a cold bake without a cache. */
    Command bake(Bench bench) throws IOException {
        Path model = write(bench.scratch(nodes + "-" + textures), bench.textures());
        return bench.bake(model, bench.scratch("baked"), "--no-cache", "--type", "environment");
    }

    /** Writes a glTF with its buffer and images, and returns their folder. */
    Path write(Path folder, List<Pixels> sources) throws IOException {
        Files.createDirectories(folder);
        ObjectNode gltf = Json.MAPPER.createObjectNode().put("scene", 0);
        gltf.putObject("asset").put("version", "2.0");
        for (int texture = 0; texture < textures; texture++) {
            Files.write(folder.resolve(texture + ".png"), Png.encode(Collage.of(sources, textureSide, texture)));
            add(gltf, "images").put("uri", texture + ".png");
            add(gltf, "textures").put("source", texture);
            add(gltf, "materials")
                    .putObject("pbrMetallicRoughness")
                    .put("metallicFactor", 0)
                    .putObject("baseColorTexture")
                    .put("index", texture);
        }
        ByteBuffer buffer = ByteBuffer.allocate(2 * INDICES + nodes * VERTICES * VERTEX_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        putIndices(buffer);
        add(gltf, "buffers").put("uri", "scene.bin").put("byteLength", buffer.capacity());
        add(gltf, "bufferViews").put("buffer", 0).put("byteLength", 2 * INDICES);
        add(gltf, "bufferViews")
                .put("buffer", 0)
                .put("byteOffset", 2 * INDICES)
                .put("byteLength", buffer.remaining())
                .put("byteStride", VERTEX_BYTES);
        add(gltf, "accessors")
                .put("bufferView", 0)
                .put("componentType", UNSIGNED_SHORT)
                .put("count", INDICES)
                .put("type", "SCALAR");
        ArrayNode roots = add(gltf, "scenes").putArray("nodes");
        for (int node = 0; node < nodes; node++) {
            putVertices(buffer, node);
            describeTile(gltf, node);
            roots.add(node);
        }
        Files.write(folder.resolve("scene.bin"), buffer.array());
        Json.MAPPER.writeValue(folder.resolve("scene.gltf").toFile(), gltf);
        return folder;
    }

    private void describeTile(ObjectNode gltf, int node) {
        int offset = node * VERTICES * VERTEX_BYTES;
        ObjectNode positions = addFloats(gltf, offset, "VEC3");
        positions.putArray("min").add(0).add(0).add(0);
        positions.putArray("max").add(1).add(RELIEF).add(1);
        addFloats(gltf, offset + 3 * Float.BYTES, "VEC2");
        add(add(gltf, "meshes"), "primitives")
                .put("indices", 0)
                .put("material", node % textures)
                .putObject("attributes")
                .put("POSITION", 1 + 2 * node)
                .put("TEXCOORD_0", 2 + 2 * node);
        int across = (int) Math.sqrt(nodes);
        add(gltf, "nodes")
                .put("mesh", node)
                .putArray("translation")
                .add(node % across)
                .add(0)
                .add(node / across);
    }

    private static void putIndices(ByteBuffer buffer) {
        for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
            int corner = cell + cell / COLUMNS;
            for (int step : new int[] {0, COLUMNS + 1, 1, 1, COLUMNS + 1, COLUMNS + 2}) {
                buffer.putShort((short) (corner + step));
            }
        }
    }

    private static void putVertices(ByteBuffer buffer, int node) {
        SplittableRandom random = new SplittableRandom(node);
        for (int row = 0; row <= ROWS; row++) {
            for (int column = 0; column <= COLUMNS; column++) {
                float u = (float) column / COLUMNS;
                float v = (float) row / ROWS;
                // The first two vertices make the accessor's bounds exact.
                float height = row == 0 && column < 2 ? column : random.nextFloat();
                buffer.putFloat(u)
                        .putFloat(height * RELIEF)
                        .putFloat(v)
                        .putFloat(u)
                        .putFloat(v);
            }
        }
    }

    private static ObjectNode addFloats(ObjectNode gltf, int offset, String type) {
        return add(gltf, "accessors")
                .put("bufferView", 1)
                .put("byteOffset", offset)
                .put("componentType", FLOAT)
                .put("count", VERTICES)
                .put("type", type);
    }

    private static ObjectNode add(ObjectNode owner, String array) {
        return owner.withArrayProperty(array).addObject();
    }
}
