package dev.cloudbaker.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Png;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes the upload that {@link WarmUp} bakes: three ribbed vases, one of them skinned and animated, with two textures. */
final class WarmUpModel {
    private static final String MODEL = "warm-up.gltf";

    /** Vertices round a vase and up it. The model's accessors count on this and on {@link #KEYS}. */
    private static final int SIDE = 41;

    private static final int KEYS = 32;
    private static final int CLIPS = 200;

    private WarmUpModel() {}

    /** Writes it as a ZIP in a folder. */
    static Path write(Path folder) throws IOException {
        Path file = folder.resolve("warm-up.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file));
                InputStream model = Objects.requireNonNull(WarmUpModel.class.getResourceAsStream(MODEL))) {
            add(zip, MODEL, withManyClips(model));
            add(zip, "warm-up.bin", buffer());
            add(zip, "smooth.png", texture(256, 1));
            add(zip, "grainy.png", texture(64, 24));
        }
        return file;
    }

    /** A game character's file is mostly the JSON of its clips. */
    private static byte[] withManyClips(InputStream model) throws IOException {
        JsonNode document = Json.MAPPER.readTree(model);
        ArrayNode clips = document.withArrayProperty("animations");
        for (int clip = 1; clip < CLIPS; clip++) {
            ObjectNode copy = clips.get(0).deepCopy();
            clips.add(copy.put("name", "clip " + clip));
        }
        return Json.bytes(document);
    }

    private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
    }

    /** In the order of the model's buffer views. */
    private static byte[] buffer() {
        byte[] bytes = new byte[64 * SIDE * SIDE + 20 * KEYS];
        ByteBuffer data = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        eachVertex(vertex -> {
            double turn = 2 * Math.PI * u(vertex);
            double radius = 0.1 + 0.3 * Math.sin(Math.PI * v(vertex)) + 0.02 * Math.sin(7 * turn);
            put(data, radius * Math.sin(turn), 1.6 * v(vertex), radius * Math.cos(turn));
        });
        eachVertex(vertex -> put(data, u(vertex), v(vertex)));
        eachVertex(vertex -> data.put(new byte[] {0, 1, 0, 0}));
        eachVertex(vertex -> put(data, 1 - v(vertex), v(vertex), 0, 0));
        eachVertex(vertex -> {
            if (u(vertex) < 1 && v(vertex) < 1) {
                IntStream.of(0, 1, SIDE, 1, SIDE + 1, SIDE).forEach(corner -> data.putInt(vertex + corner));
            }
        });
        IntStream.range(0, KEYS).forEach(key -> put(data, key / (KEYS - 1.0)));
        IntStream.range(0, KEYS)
                .mapToDouble(key -> 0.1 * Math.sin(key / 5.0))
                .forEach(half -> put(data, Math.sin(half), 0, 0, Math.cos(half)));
        return Arrays.copyOf(bytes, data.position());
    }

    /** Bands of colour that fade downwards, as a low-poly model's palette has, under some grain. */
    private static byte[] texture(int side, int grain) {
        Random random = new Random(1);
        Pixels pixels = Pixels.blank(side, side);
        for (int at = 0; at < pixels.rgba().length; at++) {
            int band = 8 * (at / 4 % side) / side;
            int fade = 60 * (at / 4 / side) / side;
            pixels.rgba()[at] =
                    (byte) (at % 4 == 3 ? 255 : 220 - band * (37 + 22 * (at % 4)) % 140 - fade + random.nextInt(grain));
        }
        return Png.encode(pixels);
    }

    private static void eachVertex(IntConsumer action) {
        IntStream.range(0, SIDE * SIDE).forEach(action);
    }

    private static double u(int vertex) {
        return (vertex % SIDE) / (SIDE - 1.0);
    }

    private static double v(int vertex) {
        return Math.floorDiv(vertex, SIDE) / (SIDE - 1.0);
    }

    private static void put(ByteBuffer data, double... values) {
        Arrays.stream(values).forEach(value -> data.putFloat((float) value));
    }
}
