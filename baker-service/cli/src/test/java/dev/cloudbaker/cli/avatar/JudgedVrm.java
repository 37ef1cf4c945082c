package dev.cloudbaker.cli.avatar;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.cli.TestFork;
import dev.cloudbaker.cli.demo.DemoMods;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.pack.glb.GlbFile;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.Baker;
import dev.cloudbaker.testing.Corpus;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import javax.imageio.ImageIO;
import org.joml.Quaternionf;

/** A VRM with a clip, which three-vrm and we both play, and its bake. */
record JudgedVrm(String name, Path file, Path bake) {
    private static final Path FOLDER = TestFork.folder("judged-vrms");
    private static final Map<String, JudgedVrm> BAKED = new HashMap<>();

    static final String DEMO = "beat-bot";
    static final String GODETTE = "avatar-godette-vrm0";

    static final String AMAZONAS = "avatar-amazonas-vrm0";

    /** Amazonas with what none of the corpus has: a rim, a matcap, emission, and an outline in metres. */
    static final String ADORNED = "adorned";

    /** The demo, with a body that a texture makes translucent in bands, and that a shading shift texture shades. */
    static final String SHEER = "sheer";

    /** Baking for mobile takes long enough that only these are. */
    private static final Set<String> ON_MOBILE = Set.of(DEMO, SHEER, AMAZONAS);

    /** One of those named here, or a model of the corpus. Each is baked once in a run. */
    static synchronized JudgedVrm of(String name) throws IOException {
        if (!BAKED.containsKey(name)) {
            Path folder = Files.createDirectories(FOLDER.resolve(name));
            Path file = Files.write(
                    folder.resolve("avatar.vrm"),
                    switch (name) {
                        case DEMO -> demo(folder);
                        case SHEER -> sheer(demo(folder));
                        default -> fromCorpus(name);
                    });
            BakeOrder order =
                    new BakeOrder(null, 1, null, ModType.AVATAR, null, platformsOf(name), Profiles.defaults(), null);
            new Baker(null, step -> {}).bake(file, order, folder.resolve("bake"));
            BAKED.put(name, new JudgedVrm(name, file, folder.resolve("bake")));
        }
        return BAKED.get(name);
    }

    static List<Platform> platformsOf(String name) {
        return ON_MOBILE.contains(name) ? List.of(Platform.PC, Platform.MOBILE) : List.of(Platform.PC);
    }

    Path pack() {
        return pack(Platform.PC);
    }

    Path pack(Platform platform) {
        return bake.resolve(platform.id() + ".pck");
    }

    JsonNode report() throws IOException {
        return report(Platform.PC);
    }

    JsonNode report(Platform platform) throws IOException {
        return Json.MAPPER.readTree(bake.resolve("report.json").toFile()).at("/platforms/" + platform.id());
    }

    private static byte[] sheer(byte[] demo) throws IOException {
        GlbFile glb = GlbFile.read(ByteBuffer.wrap(demo));
        ObjectNode json = glb.document();
        int cloth = addTexture(json, (x, y) -> y / 16 % 2 == 0 ? 0x70FFFFFF : 0xFFFFE0C0);
        int shift = addTexture(json, (x, y) -> x / 8 % 2 == 0 ? 0xFF000000 : 0xFFFF0000);
        ObjectNode shell = json.withObject("/materials/0").put("alphaMode", "BLEND");
        shell.withObject("/pbrMetallicRoughness/baseColorTexture").put("index", cloth);
        shell.withObject("/extensions/VRMC_materials_mtoon")
                .put("transparentWithZWrite", true)
                .putObject("shadingShiftTexture")
                .put("index", shift)
                .put("scale", -0.7);
        return GlbFile.bytes(json, glb.binary());
    }

    /** Adds a texture of 64 texels a side, which are given as 0xAARRGGBB, and returns its index. */
    private static int addTexture(ObjectNode json, IntBinaryOperator texel) throws IOException {
        BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_ARGB);
        IntStream.range(0, 64 * 64).forEach(at -> image.setRGB(at % 64, at / 64, texel.applyAsInt(at % 64, at / 64)));
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        add(json, "textures", "{'source': %d}", json.get("images").size());
        add(
                json,
                "images",
                "{'uri': 'data:image/png;base64,%s'}",
                Base64.getEncoder().encodeToString(png.toByteArray()));
        return json.get("textures").size() - 1;
    }

    private static byte[] demo(Path folder) throws IOException {
        DemoMods.write(folder);
        try (ZipFile zip = new ZipFile(folder.resolve("beat-bot.zip").toFile())) {
            return zip.getInputStream(zip.getEntry("beat-bot.vrm")).readAllBytes();
        }
    }

    private static byte[] fromCorpus(String name) throws IOException {
        GlbFile glb;
        try (Stream<Path> files = Files.list(Corpus.path("models/" + (name.equals(ADORNED) ? AMAZONAS : name)))) {
            Path file = files.filter(each -> each.toString().endsWith(".vrm"))
                    .findFirst()
                    .orElseThrow();
            glb = GlbFile.read(ByteBuffer.wrap(Files.readAllBytes(file)));
        }
        ObjectNode json = glb.document();
        addTurnOfTheHead(json);
        if (name.equals(ADORNED)) {
            Json.MAPPER
                    .readTree("""
                    {"floatProperties": {"_ShadeShift": 0.3, "_ShadeToony": 0.5, "_RimFresnelPower": 3, "_RimLift": 0.1,
                       "_RimLightingMix": 0.5, "_OutlineWidthMode": 1, "_OutlineWidth": 1.5, "_OutlineColorMode": 0},
                     "vectorProperties": {"_Color": [0.7, 0.7, 0.6, 1], "_ShadeColor": [0.1, 0.2, 0.5, 1],
                       "_RimColor": [0, 0.9, 0.2, 1], "_EmissionColor": [0.4, 0, 0, 1], "_OutlineColor": [0, 0, 1, 1]},
                     "textureProperties": {"_MainTex": 0, "_SphereAdd": 0, "_RimTexture": 0, "_EmissionMap": 0}}
                    """)
                    .forEachEntry((kind, values) -> json.withObject("/extensions/VRM/materialProperties/0/" + kind)
                            .setAll((ObjectNode) values));
        }
        return GlbFile.bytes(json, glb.binary());
    }

    /** In two seconds the head turns 70° to one side, nods over to the other, and comes back. */
    private static void addTurnOfTheHead(ObjectNode json) throws IOException {
        int head = json.at("/extensions/VRM/humanoid/humanBones")
                .valueStream()
                .filter(bone -> bone.path("bone").asText().equals("head"))
                .findFirst()
                .orElse(json.at("/extensions/VRMC_vrm/humanoid/humanBones/head"))
                .get("node")
                .asInt();
        ByteBuffer keys = ByteBuffer.allocate(100).order(ByteOrder.LITTLE_ENDIAN);
        keys.putFloat(0).putFloat(0.4f).putFloat(1).putFloat(1.4f).putFloat(2);
        for (float[] turn : new float[][] {{0, 0}, {0, 1.2f}, {0.4f, -1.2f}, {0, 0}, {0, 0}}) {
            Quaternionf key = new Quaternionf().rotationYXZ(turn[1], turn[0], 0);
            keys.putFloat(key.x).putFloat(key.y).putFloat(key.z).putFloat(key.w);
        }
        int view = json.get("bufferViews").size();
        int times = json.get("accessors").size();
        add(
                json,
                "bufferViews",
                "{'buffer': %d, 'byteLength': 100}",
                json.get("buffers").size());
        add(
                json,
                "buffers",
                "{'byteLength': 100, 'uri': 'data:application/octet-stream;base64,%s'}",
                Base64.getEncoder().encodeToString(keys.array()));
        add(json, "accessors", "{'bufferView': %d, 'componentType': 5126, 'count': 5, 'type': 'SCALAR'}", view);
        add(
                json,
                "accessors",
                "{'bufferView': %d, 'byteOffset': 20, 'componentType': 5126, 'count': 5, 'type': 'VEC4'}",
                view);
        json.remove("animations");
        add(
                json,
                "animations",
                "{'samplers': [{'input': %d, 'output': %d}], 'channels': [{'sampler': 0, 'target': {'node': %d, 'path': 'rotation'}}]}",
                times,
                times + 1,
                head);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void add(ObjectNode json, String list, String template, Object... values) throws IOException {
        json.withArrayProperty(list)
                .add(Json.MAPPER.readTree(
                        String.format(Locale.ROOT, template, values).replace('\'', '"')));
    }
}
