package dev.cloudbaker.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.report.Offender;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pipeline.fixture.Recount;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.image.Png;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole bakes of three tiling images of 256²: one smooth, one grainy and one of noise. */
class TextureBudgetsTest {
    private static final int SIDE = 256;
    private static final String GODOT = "'textureFormat': 'astc-4x4', 'allowAstc8x8': true";

    @TempDir
    static Path mod;

    @TempDir
    Path out;

    @BeforeAll
    static void writeTheMod() throws IOException {
        Random random = new Random(1);
        Map<String, IntBinaryOperator> images = new TreeMap<>(Map.of(
                "smooth", (x, y) -> (x / 4 + y / 4) * 0x01010100 | 0xFF,
                "grain", (x, y) -> (120 + random.nextInt(24)) * 0x01010100 | 0xFF,
                "noise", (x, y) -> random.nextInt() | 0xFF));
        StringBuilder obj = new StringBuilder("mtllib walls.mtl\nvt 0 0\nvt 5 0\nvt 0 5\n");
        StringBuilder mtl = new StringBuilder();
        for (String name : images.keySet()) {
            Files.write(
                    mod.resolve(name + ".png"),
                    Png.encode(Shapes.image(name, SIDE, images.get(name)).decode()));
            mtl.append("newmtl %s\nKd 1 1 1\nmap_Kd %s.png\n".formatted(name, name));
            obj.append("usemtl %s\nv 0 0 Z\nv 1 0 Z\nv 0 1 Z\nf -3/1 -2/2 -1/3\n"
                    .formatted(name)
                    .replace("Z", "0." + obj.length()));
        }
        Files.writeString(mod.resolve("walls.obj"), obj);
        Files.writeString(mod.resolve("walls.mtl"), mtl);
    }

    @Test
    void theGodotProfileKeeps8x8ForWhereItDoesNotShow() throws IOException {
        Report report = bake(Profiles.read(Path.of("godot-4.6")), false);

        assertThat(formats())
                .containsOnly(
                        Map.entry("smooth.png", TextureFormat.ASTC_8X8),
                        Map.entry("grain.png", TextureFormat.ASTC_4X4),
                        Map.entry("noise.png", TextureFormat.ASTC_4X4));
        assertThat(Recount.of(mobile(report))).isEqualTo(Recount.of(pack()));
        assertThat(report.notes()).anyMatch(note -> note.matches(".*8x8.*does not show.*smooth.png\"."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"'texture-memory': 150000", "'download-size': 200000"})
    void aBudgetTakes8x8WhereItShowsLeastBeforeAnyImageShrinks(String budget) throws IOException {
        Report report = bake(Stages.profile("{" + GODOT + ", 'budgets': {" + budget + "}}"), false);

        assertThat(mobile(report).violations()).isEmpty();
        assertThat(formats())
                .containsEntry("grain.png", TextureFormat.ASTC_8X8)
                .containsEntry("noise.png", TextureFormat.ASTC_4X4);
        assertThat(report.notes()).anyMatch(note -> note.matches("To keep .*8x8.*grain.png\"."));
    }

    @Test
    void aDownloadOverItsLimitIsHeldWithItsCausesAndFittingMendsIt() throws IOException {
        Profile profile = Stages.profile("{'textureFormat': 'astc-4x4', 'budgets': {'download-size': 160000}}");

        assertThat(mobile(bake(profile, false)).violations()).singleElement().satisfies(violation -> {
            assertThat(violation.rule()).isEqualTo(Rule.DOWNLOAD_SIZE);
            assertThat(violation.actual()).isEqualTo(Files.size(pack().file()));
            assertThat(violation.offenders()).extracting(Offender::name).contains("noise.png", "thumbnail.webp");
            assertThat(violation.fitWouldSucceed()).isTrue();
        });

        assertThat(mobile(bake(profile, true)).violations()).isEmpty();
        assertThat(Files.size(pack().file())).isBetween(100_000L, 160_000L);
    }

    private Report bake(Profile profile, boolean fit) throws IOException {
        BakeOrder order = new BakeOrder(null, 1, null, ModType.COSMETIC, fit, List.of(Platform.MOBILE), profile, null);
        return new Baker(null, step -> {}).bake(mod, order, out);
    }

    private Pack pack() throws IOException {
        return Pack.open(out.resolve("mobile.pck"));
    }

    private static PlatformReport mobile(Report report) {
        return report.platforms().get(Platform.MOBILE);
    }

    /** By the creator's names, of textures that have kept their size. */
    private Map<String, TextureFormat> formats() throws IOException {
        Map<String, TextureFormat> formats = new HashMap<>();
        for (JsonNode texture : Recount.sceneJson(pack()).get("textures")) {
            Ktx2 file = Ktx2.read(pack().entry(texture.findValue("entry").asText()));
            assertThat(file.width()).isEqualTo(SIDE);
            formats.put(texture.get("name").asText(), file.format());
        }
        return formats;
    }
}
