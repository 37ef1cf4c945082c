package dev.cloudbaker.loader.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The JSON and the accessors of a binary glTF file, without copying its buffer. */
final class Glb {
    private static final int MAGIC = 0x46546C67;
    private static final int JSON_START = 20;
    private static final int CHUNK_HEADER = 8;
    private static final Map<String, Integer> COMPONENTS =
            Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16);

    private final JsonNode json;
    private final ByteBuffer buffer;
    private final Map<Integer, ByteBuffer> views = new HashMap<>();
    private final Map<Integer, Accessor> accessors = new HashMap<>();

    Glb(ByteBuffer file) throws IOException {
        if (file.getInt(0) != MAGIC) {
            throw new IllegalArgumentException("it is not a GLB");
        }
        int textBytes = file.getInt(12);
        Objects.checkFromIndexSize(JSON_START, textBytes, file.limit());
        byte[] text = new byte[textBytes];
        file.duplicate().position(JSON_START).get(text);
        json = Json.MAPPER.readTree(text);
        buffer = file.duplicate()
                .position(Math.min(file.limit(), JSON_START + textBytes + CHUNK_HEADER))
                .slice();
    }

    JsonNode json() {
        return json;
    }

    /** An element of one of the file's top-level arrays. */
    JsonNode item(String array, int index) {
        return json.required(array).required(index);
    }

    /** Whether an accessor is all zeros, having no buffer view. */
    boolean isZero(int accessor) {
        return !item("accessors", accessor).has("bufferView");
    }

    Accessor accessor(int index) {
        return accessors.computeIfAbsent(index, this::readAccessor);
    }

    /** An array of numbers, or {@code otherwise} if there is none. */
    static float[] floats(JsonNode array, float... otherwise) {
        float[] values = otherwise.clone();
        for (int i = 0; i < Math.min(array.size(), values.length); i++) {
            values[i] = array.get(i).floatValue();
        }
        return values;
    }

    static float number(JsonNode object, String field, double otherwise) {
        return (float) object.path(field).asDouble(otherwise);
    }

    private Accessor readAccessor(int index) {
        JsonNode accessor = item("accessors", index);
        int viewIndex = accessor.required("bufferView").asInt();
        JsonNode view = item("bufferViews", viewIndex);
        int type = accessor.required("componentType").asInt();
        int components = COMPONENTS.getOrDefault(accessor.required("type").asText(), 0);
        int elementBytes = components * Accessor.bytesOf(type);
        int stride = view.path("byteStride").asInt(elementBytes);
        int offset = accessor.path("byteOffset").asInt();
        int count = accessor.required("count").asInt();
        ByteBuffer bytes = views.computeIfAbsent(viewIndex, unused -> slice(view));
        if (components == 0
                || count < 1
                || offset < 0
                || stride < elementBytes
                || offset + (count - 1L) * stride + elementBytes > bytes.limit()) {
            throw new IllegalArgumentException("accessor " + index + " does not fit its buffer view");
        }
        return new Accessor(
                bytes,
                offset,
                stride,
                count,
                components,
                type,
                accessor.path("normalized").asBoolean());
    }

    private ByteBuffer slice(JsonNode view) {
        int start = view.path("byteOffset").asInt();
        return buffer.duplicate()
                .limit(start + view.required("byteLength").asInt())
                .position(start)
                .slice()
                .order(ByteOrder.LITTLE_ENDIAN);
    }
}
