package dev.cloudbaker.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pack.json.Json;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;

/** A copy of a corpus model with a mod.json, and the edits that a creator makes between two bakes. */
record EditedMod(String name, Path folder, List<Edit> edits) {
    /** The files that one edit saves, made beforehand so that saving is all that is left to do. */
    record Edit(String what, Map<Path, byte[]> files) {
        void save() throws IOException {
            for (Map.Entry<Path, byte[]> file : files.entrySet()) {
                Files.write(file.getKey(), file.getValue());
            }
        }
    }

    static List<EditedMod> all(Bench bench) throws IOException, InterruptedException {
        return List.of(
                of("prop-ship", "cosmetic", bench),
                of("env-city", "environment", bench),
                of("env-apartment", "environment", bench));
    }

    private static EditedMod of(String name, String type, Bench bench) throws IOException, InterruptedException {
        Path folder = Bench.copy(bench.corpus("models/" + name), bench.scratch(name));
        for (Path glb : Bench.files(folder, ".*\\.glb")) {
            // As an editor would export it: the same numbers, without meshopt's compression.
            Command.of("gltf-transform", "copy", glb, folder.resolve("scene.gltf"))
                    .run();
            Files.delete(glb);
        }
        Path spec = Files.write(folder.resolve("mod.json"), spec(type, "First title"));
        Path file = Bench.files(folder, ".*\\.gltf").get(0);
        JsonNode gltf = Json.MAPPER.readTree(file.toFile());
        List<Edit> edits = new ArrayList<>();
        Optional<Path> texture = largestBaseColour(gltf, file);
        if (texture.isPresent()) {
            edits.add(new Edit(
                    "a texture painted", Map.of(texture.get(), saved(painted(texture.get()), texture.get()))));
            edits.add(new Edit("a texture replaced", Map.of(texture.get(), mirrored(texture.get()))));
        }
        edits.add(new Edit("a mesh's vertices moved", reshaped(gltf, file)));
        edits.add(new Edit("a new title", Map.of(spec, spec(type, "Second title"))));
        return new EditedMod(name, folder, edits);
    }

    private static byte[] spec(String type, String title) throws IOException {
        return Json.MAPPER.writeValueAsBytes(Map.of("type", type, "name", title));
    }

    /** By the size of its file. */
    private static Optional<Path> largestBaseColour(JsonNode gltf, Path file) {
        return gltf.path("materials").findValues("baseColorTexture").stream()
                .map(use -> item(gltf, "textures", use.path("index")))
                .map(texture -> item(gltf, "images", texture.path("source")))
                .map(image -> file.resolveSibling(image.path("uri").asText()))
                .max(Comparator.comparingLong(image -> image.toFile().length()));
    }

    /** A red disc in the middle, an eighth as wide as the image. */
    private static BufferedImage painted(Path file) throws IOException {
        BufferedImage image = ImageIO.read(file.toFile());
        int side = image.getWidth() / 8;
        Graphics2D brush = image.createGraphics();
        brush.setColor(Color.RED);
        brush.fillOval((image.getWidth() - side) / 2, (image.getHeight() - side) / 2, side, side);
        brush.dispose();
        return image;
    }

    /** The image file with left and right swapped, which changes every block. */
    static byte[] mirrored(Path file) throws IOException {
        BufferedImage image = ImageIO.read(file.toFile());
        AffineTransform mirror = new AffineTransform(-1, 0, 0, 1, image.getWidth(), 0);
        return saved(new AffineTransformOp(mirror, AffineTransformOp.TYPE_NEAREST_NEIGHBOR).filter(image, null), file);
    }

    /** In the format of that file. A JPEG's pixels all shift a little. */
    private static byte[] saved(BufferedImage image, Path file) throws IOException {
        boolean jpeg = file.toString().endsWith(".jpg");
        ImageWriter writer =
                ImageIO.getImageWritersBySuffix(jpeg ? "jpg" : "png").next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        if (jpeg) {
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionQuality(0.95f);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = ImageIO.createImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), settings);
        }
        return bytes.toByteArray();
    }

    /**
     * The primitive with the most vertices, with the upper half of its longest side pressed in by a tenth.
     * Its positions are floats.
     */
    private static Map<Path, byte[]> reshaped(JsonNode gltf, Path file) throws IOException {
        List<JsonNode> all = gltf.path("meshes").findValues("POSITION").stream()
                .map(index -> item(gltf, "accessors", index))
                .sorted(Comparator.comparingInt(each -> each.path("count").asInt()))
                .toList();
        ObjectNode positions = (ObjectNode) all.get(all.size() - 1);
        int axis = 0;
        for (int other = 1; other < 3; other++) {
            axis = extent(positions, other) > extent(positions, axis) ? other : axis;
        }
        JsonNode view = item(gltf, "bufferViews", positions.path("bufferView"));
        Path binary = file.resolveSibling(
                item(gltf, "buffers", view.path("buffer")).path("uri").asText());
        ByteBuffer buffer = ByteBuffer.wrap(Files.readAllBytes(binary)).order(ByteOrder.LITTLE_ENDIAN);
        float middle = positions.path("min").path(axis).floatValue() + extent(positions, axis) / 2;
        float greatest = middle;
        int at = view.path("byteOffset").asInt() + positions.path("byteOffset").asInt() + axis * Float.BYTES;
        for (int left = positions.path("count").asInt(); left > 0; left--) {
            float moved = buffer.getFloat(at) - 0.1f * Math.max(0, buffer.getFloat(at) - middle);
            buffer.putFloat(at, moved);
            greatest = Math.max(greatest, moved);
            at += view.path("byteStride").asInt(3 * Float.BYTES);
        }
        positions.withArrayProperty("max").set(axis, (double) greatest);
        return Map.of(binary, buffer.array(), file, Json.MAPPER.writeValueAsBytes(gltf));
    }

    private static float extent(JsonNode positions, int axis) {
        return positions.path("max").path(axis).floatValue()
                - positions.path("min").path(axis).floatValue();
    }

    private static JsonNode item(JsonNode gltf, String array, JsonNode index) {
        return gltf.required(array).required(index.asInt());
    }
}
