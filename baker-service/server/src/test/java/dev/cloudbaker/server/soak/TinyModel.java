package dev.cloudbaker.server.soak;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** Generates the smallest upload that the real baker takes: a glTF of one triangle, different for each number. */
final class TinyModel {
    private TinyModel() {}

    static byte[] gltf(int number) {
        int height = 1 + number;
        ByteBuffer positions = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
        positions.asFloatBuffer().put(new float[] {0, 0, 0, 1, 0, 0, 0, height, 0});
        return """
                {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                                "min": [0, 0, 0], "max": [1, %d, 0]}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}],
                 "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,%s"}]}
                """.formatted(height, Base64.getEncoder().encodeToString(positions.array()))
                .getBytes(StandardCharsets.UTF_8);
    }
}
