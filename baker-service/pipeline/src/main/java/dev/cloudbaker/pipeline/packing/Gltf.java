package dev.cloudbaker.pipeline.packing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A glTF file being built: its JSON, and the accessors of its one buffer. */
final class Gltf {
    /** A buffer view's use on the GPU. */
    enum Target {
        NONE(0),
        VERTICES(34962),
        INDICES(34963);

        final int code;

        Target(int code) {
            this.code = code;
        }
    }

    private static final int UNSIGNED_SHORT = 5123;
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;

    final ObjectNode root = Json.MAPPER.createObjectNode();
    private final Set<String> extensions = new TreeSet<>();
    private final List<byte[]> views = new ArrayList<>();
    private int length;

    /** Adds an object to one of the top-level arrays, and gives its index. */
    int add(String array, ObjectNode object) {
        return root.withArrayProperty(array).add(object).size() - 1;
    }

    /** A new object, with a name unless that is empty. */
    ObjectNode named(String name) {
        return name.isEmpty() ? root.objectNode() : root.objectNode().put("name", name);
    }

    /** The object of an extension on {@code owner}, which is declared as used. */
    ObjectNode extension(ObjectNode owner, String name) {
        extensions.add(name);
        return owner.withObjectProperty("extensions").withObjectProperty(name);
    }

    static void putFloats(ObjectNode owner, String name, float... values) {
        ArrayNode array = owner.putArray(name);
        for (float value : values) {
            array.add(value);
        }
    }

    int floats(float[] values, int components, Target target) {
        return add("accessors", floatAccessor(values, components, target));
    }

    /** With {@code min} and {@code max}, as positions and key times need. */
    int boundedFloats(float[] values, int components, Target target) {
        float[] min = Arrays.copyOf(values, components);
        float[] max = min.clone();
        for (int at = 0; at < values.length; at += components) {
            for (int c = 0; c < components; c++) {
                min[c] = Math.min(min[c], values[at + c]);
                max[c] = Math.max(max[c], values[at + c]);
            }
        }
        return bounded(floatAccessor(values, components, target), min, max);
    }

    /** Offsets of zero, which take no bytes. */
    int zeros(int count) {
        return bounded(accessor(FLOAT, count, 3), new float[3], new float[3]);
    }

    /** Four 16-bit numbers to a vertex: whole ones, or shares from 0 to 1. */
    int shorts(float[] values, boolean normalised) {
        ObjectNode accessor = accessor(UNSIGNED_SHORT, values.length / 4, 4);
        ByteBuffer bytes = view(
                normalised ? accessor.put("normalized", true) : accessor, values.length * Short.BYTES, Target.VERTICES);
        for (float value : values) {
            bytes.putShort((short) Math.round(normalised ? value * 0xFFFF : value));
        }
        return add("accessors", accessor);
    }

    int indices(int[] indices, boolean asShorts) {
        ObjectNode accessor = accessor(asShorts ? UNSIGNED_SHORT : UNSIGNED_INT, indices.length, 1);
        ByteBuffer bytes = view(accessor, indices.length * (asShorts ? Short.BYTES : Integer.BYTES), Target.INDICES);
        for (int index : indices) {
            if (asShorts) {
                bytes.putShort((short) index);
            } else {
                bytes.putInt(index);
            }
        }
        return add("accessors", accessor);
    }

    /** Writes the GLB. */
    void write(Path file) throws IOException {
        extensions.forEach(root.withArrayProperty("extensionsUsed")::add);
        add("buffers", root.objectNode().put("byteLength", length));
        byte[] json = Json.bytes(root);
        int jsonLength = (json.length + 3) & -4;
        ByteBuffer head = ByteBuffer.allocate(28 + jsonLength).order(ByteOrder.LITTLE_ENDIAN);
        head.putInt(0x46546C67)
                .putInt(2)
                .putInt(Math.addExact(head.capacity(), length))
                .putInt(jsonLength)
                .putInt(0x4E4F534A)
                .put(json);
        head.put("   ".getBytes(StandardCharsets.US_ASCII), 0, jsonLength - json.length)
                .putInt(length)
                .putInt(0x004E4942);
        try (OutputStream out = new java.io.BufferedOutputStream(Files.newOutputStream(file))) {
            out.write(head.array());
            for (byte[] view : views) {
                out.write(view);
            }
        }
    }

    private int bounded(ObjectNode accessor, float[] min, float[] max) {
        putFloats(accessor, "min", min);
        putFloats(accessor, "max", max);
        return add("accessors", accessor);
    }

    private ObjectNode floatAccessor(float[] values, int components, Target target) {
        ObjectNode accessor = accessor(FLOAT, values.length / components, components);
        view(accessor, Math.multiplyExact(values.length, Float.BYTES), target)
                .asFloatBuffer()
                .put(values);
        return accessor;
    }

    private ObjectNode accessor(int componentType, int count, int components) {
        return root.objectNode()
                .put("componentType", componentType)
                .put("count", count)
                .put("type", components == 1 ? "SCALAR" : components == 16 ? "MAT4" : "VEC" + components);
    }

    private ByteBuffer view(ObjectNode accessor, int byteLength, Target target) {
        ObjectNode view =
                root.objectNode().put("buffer", 0).put("byteOffset", length).put("byteLength", byteLength);
        accessor.put("bufferView", add("bufferViews", target == Target.NONE ? view : view.put("target", target.code)));
        ByteBuffer bytes = ByteBuffer.allocate((byteLength + 3) & -4).order(ByteOrder.LITTLE_ENDIAN);
        views.add(bytes.array());
        length = Math.addExact(length, bytes.capacity());
        return bytes;
    }
}
