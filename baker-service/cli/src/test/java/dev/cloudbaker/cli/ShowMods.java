package dev.cloudbaker.cli;

import dev.cloudbaker.cli.demo.DemoMods;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * Small mods of flat panels, in which both clients' tests look for the same colours at the same places.
 *
 * <p>{@code panels} has five, 2.5 m up and 4 m ahead, 1.5 m apart from the left: red on the ring's channel, green on a
 * channel of its own, blue that turns red after a second, a green belt that scrolls to magenta in a second, and a clear
 * beam on the back's channel. Above the first is a black one that does not glow, on the ring's channel.
 * {@code cues} turns the ring blue at 1 s, strobes it from 8 s to 16 s, and lights the back at 7 s. It has
 * an arrow note at 3 s and a dot at 6 s. {@code twin} has a white saber
 * with a green hilt that its emissive image leaves dark, and a note with a green arrow. {@code odd} has a
 * yellow left saber with sparks at its tip, a green right one, and an effect on hits.
 */
public final class ShowMods {
    public static final List<String> NAMES = List.of("panels", "cues", "twin", "odd");

    private static final String GLTF = """
            {'asset': {'version': '2.0'}, 'scenes': [{'nodes': ROOTS}], 'nodes': [NODES], 'meshes': [MESHES],
             'extensionsUsed': ['KHR_materials_unlit', 'KHR_materials_emissive_strength', 'KHR_animation_pointer'],
             'materials': [
              {'name': 'Red', DARK, 'emissiveFactor': [1, 0, 0], 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 5}}},
              {'name': 'Green', DARK, 'emissiveFactor': [0, 1, 0]},
              {'name': 'Pulse', DARK},
              {'name': 'Belt', UNLIT, 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}},
              {'name': 'Beam', UNLIT, 'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.95]}},
              {'name': 'White', DARK, 'emissiveFactor': [1, 1, 1]},
              {'name': 'Yellow', DARK, 'emissiveFactor': [1, 1, 0]},
              {'name': 'Hilt', 'doubleSided': true, 'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 1},
               'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1], 'metallicFactor': 0}},
              {'name': 'Black', DARK}],
             'textures': [{'source': 0}, {'source': 1}], 'images': [{'uri': 'belt.png'}, {'uri': 'mask.png'}],
             'animations': [{'samplers': [{'input': 2, 'output': 3, 'interpolation': 'STEP'}, {'input': 2, 'output': 4}], 'channels': [
              {'sampler': 0, 'target': {POINTER '/materials/2/emissiveFactor'}}}},
              {'sampler': 1, 'target': {POINTER '/materials/3/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset'}}}}]}],
             'buffers': [{'uri': 'data.bin', 'byteLength': 192}], 'bufferViews': [{'buffer': 0, 'byteLength': 192}],
             'accessors': [{FLOATS 0, 'count': 6, 'type': 'VEC3'}, {FLOATS 72, 'count': 6, 'type': 'VEC2'},
              {FLOATS 120, 'count': 3, 'type': 'SCALAR'}, {FLOATS 132, 'count': 3, 'type': 'VEC3'}, {FLOATS 168, 'count': 3, 'type': 'VEC2'}]}""";

    private static final float[][] DATA = {
        {-0.5f, -0.5f, 0, 0.5f, -0.5f, 0, 0.5f, 0.5f, 0, -0.5f, -0.5f, 0, 0.5f, 0.5f, 0, -0.5f, 0.5f, 0},
        {0.1f, 1, 0.4f, 1, 0.4f, 0, 0.1f, 1, 0.4f, 0, 0.1f, 0},
        {0, 1, 2},
        {0, 0, 1, 1, 0, 0, 1, 0, 0},
        {0, 0, 0.5f, 0, 1, 0}
    };

    private ShowMods() {}

    /** Writes a folder for each of {@link #NAMES}. */
    public static Path write(Path root) throws IOException {
        model(root.resolve("panels"), "[0, 1, 2, 3, 4, 5]", """
                {'name': 'Ring', 'mesh': 0, 'translation': [-3, 2.5, -4], 'extras': {'lightEvent': 1}},
                {'name': 'Sign', 'mesh': 1, 'translation': [-1.5, 2.5, -4]}, {'name': 'Pulse', 'mesh': 2, 'translation': [0, 2.5, -4]},
                {'name': 'Belt', 'mesh': 3, 'translation': [1.5, 2.5, -4]}, {'name': 'Beam', 'mesh': 4, 'translation': [3, 2.5, -4]},
                {'name': 'Lamp', 'mesh': 8, 'translation': [-3, 3.6, -4], 'extras': {'channel': 'ring'}}""", """
                {'type': 'environment', 'player': {'position': [0, 0, 0], 'yaw': 0, 'scale': 1}, 'replacesTrack': true,
                 'nodes': {'Sign': {'channel': 'sign'}, 'Beam': {'channel': 'Back'}}}""");
        model(root.resolve("twin"), "[0, 1]", """
                {'name': 'Saber', 'mesh': 5, 'scale': [0.4, 1, 1], 'children': [3]}, {'name': 'Note', 'mesh': 5, 'children': [2]},
                {'name': 'Arrow.001', 'mesh': 1, 'translation': [0, 0, 0.05], 'scale': [0.7, 0.7, 1]},
                {'name': 'Hilt', 'mesh': 7, 'translation': [0, 0.65, 0], 'scale': [1, 0.3, 1]}""", "{'type': 'skin', 'slots': {'target': 'Note', 'hand': 'Saber'}}");
        model(root.resolve("odd"), "[0, 1]", """
                {'name': 'Left', 'mesh': 6, 'scale': [0.4, 1, 1], 'children': [2]}, {'name': 'Right', 'mesh': 1, 'scale': [0.4, 1, 1]},
                {'name': 'Tip', 'translation': [0, 0.8, 0]}""", """
                {'type': 'skin', 'slots': {'left-hand': 'Left', 'right-hand': 'Right'},
                 'effects': [{'node': 'Tip', 'count': 600}, {'on': 'hit', 'count': 800, 'lifetime': 3}]}""");
        song(Files.createDirectories(root.resolve("cues")));
        return root;
    }

    private static void model(Path folder, String roots, String nodes, String spec) throws IOException {
        Files.createDirectories(folder);
        String meshes = IntStream.range(0, 9)
                .mapToObj(material -> "{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': "
                        + material + "}]}")
                .collect(Collectors.joining(","));
        put(
                folder.resolve("model.gltf"),
                GLTF.replace("ROOTS", roots)
                        .replace("NODES", nodes)
                        .replace("MESHES", meshes)
                        .replace(
                                "DARK",
                                "'doubleSided': true, 'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 1]}")
                        .replace("UNLIT", "'extensions': {'KHR_materials_unlit': {}}")
                        .replace("POINTER", "'path': 'pointer', 'extensions': {'KHR_animation_pointer': {'pointer':")
                        .replace("FLOATS", "'bufferView': 0, 'componentType': 5126, 'byteOffset':"));
        put(folder.resolve("mod.json"), spec);
        ByteBuffer data = ByteBuffer.allocate(192).order(ByteOrder.LITTLE_ENDIAN);
        Stream.of(DATA).forEach(data.asFloatBuffer()::put);
        Files.write(folder.resolve("data.bin"), data.array());
        BufferedImage belt = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        IntStream.range(0, 64 * 64).forEach(at -> belt.setRGB(at % 64, at / 64, at % 64 < 32 ? 0x00FF00 : 0xFF00FF));
        BufferedImage mask = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        mask.setRGB(48, 32, 0xFFFFFF);
        ImageIO.write(mask, "png", folder.resolve("mask.png").toFile());
        ImageIO.write(belt, "png", folder.resolve("belt.png").toFile());
    }

    private static void song(Path folder) throws IOException {
        put(folder.resolve("Info.dat"), """
                {'_songName': 'cues', '_beatsPerMinute': 60, '_songFilename': 'song.ogg', '_difficultyBeatmapSets': [
                 {'_beatmapCharacteristicName': 'Standard', '_difficultyBeatmaps': [{'_difficulty': 'Easy', '_beatmapFilename': 'Easy.dat',
                  '_customData': {'_colorLeft': {'r': 1, 'b': 1}, '_colorRight': {'g': 1, 'b': 1}, '_envColorRight': {'b': 1}}}]}]}""");
        String strobe = IntStream.range(0, 64)
                .mapToObj(step -> "{'b': " + (8 + step / 8.0) + ", 'et': 1, 'i': " + step % 2 + ", 'f': 1}")
                .collect(Collectors.joining(","));
        put(folder.resolve("Easy.dat"), """
                {'version': '3.3.0', 'colorNotes': [{'b': 3, 'y': 1, 'd': 1}, {'b': 6, 'y': 1, 'd': 8}],
                 'burstSliders': [{'b': 20, 'y': 1, 'd': 1, 'tb': 20.2, 'sc': 4, 's': 1}],
                 'basicBeatmapEvents': [{'b': 1, 'et': 1, 'i': 1, 'f': 1}, {'b': 7, 'i': 9, 'f': 1}, STROBE]}""".replace("STROBE", strobe));
        try (InputStream music = DemoMods.class.getResourceAsStream("song.ogg")) {
            Files.write(folder.resolve("song.ogg"), music.readAllBytes());
        }
    }

    private static void put(Path file, String json) throws IOException {
        Files.writeString(file, json.replace('\'', '"'));
    }
}
