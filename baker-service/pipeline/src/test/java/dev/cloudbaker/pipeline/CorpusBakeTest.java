package dev.cloudbaker.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.contract.report.Verdict;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Named;
import dev.cloudbaker.pack.profile.Limits;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.fixture.Recount;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Triangles;
import dev.cloudbaker.pipeline.read.intake.Upload;
import dev.cloudbaker.pipeline.read.model.ModelImporter;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.UvTransform;
import dev.cloudbaker.testing.Corpus;
import dev.cloudbaker.testing.KhronosValidator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Bakes every model of the corpus once, into {@code target/corpus}, where the player's tests find the packs. */
class CorpusBakeTest {
    /** The most draws and materials on mobile. */
    private static final Map<String, List<Long>> TARGETS = Map.of(
            "env-city",
            List.of(12L, 8L),
            "env-apartment",
            List.of(8L, 2L),
            "env-dungeon-composed",
            List.of(19L, 1L),
            "env-truck-town",
            List.of(4L, 3L),
            "env-forest",
            List.of(13L, 6L),
            "env-cave",
            List.of(2L, 2L),
            "avatar-godette-vrm0",
            // Two of these are its outlines.
            List.of(6L, 3L),
            "avatar-knight",
            List.of(2L, 1L),
            "avatar-valid-human",
            List.of(3L, 1L));

    private static final double LOD0_BOUND = 0.03;
    private static final double PLAYER_BOUND = 0.1;
    private static final Path OUT = Path.of("target/corpus");

    @TestFactory
    Stream<DynamicTest> everyModelBakesToValidPacksThatItsReportDescribes(@TempDir Path scratch) throws IOException {
        List<Path> scenes = new ArrayList<>();
        Stream<DynamicTest> models = Corpus.table("models.tsv").stream()
                .map(row -> dynamicTest(row.get("name"), () -> {
                    String name = row.get("name");
                    Report report = bake(
                            name,
                            Named.parse(ModType.class, row.get("type")).orElseThrow(),
                            false,
                            Profiles.defaults(),
                            OUT.resolve(name));
                    for (Platform platform : Platform.values()) {
                        Pack pack = Pack.open(OUT.resolve(name).resolve(platform.packFileName()));
                        PlatformReport stated = report.platforms().get(platform);
                        assertThat(Recount.of(pack)).as(name).isEqualTo(Recount.of(stated));
                        assertThat(stated.packBytes()).isEqualTo(Files.size(pack.file()));
                        assertThat(stated.visualDifference().get(0)).as(name).isLessThan(LOD0_BOUND);
                        scenes.add(Files.write(
                                scratch.resolve(name + "-" + platform.id() + ".glb"), Recount.sceneGlb(pack)));
                    }
                    assertMobile(name, report);
                }));
        return Stream.concat(
                models,
                Stream.of(dynamicTest(
                        "the Khronos validator finds no error",
                        () -> assertThat(KhronosValidator.errors(scenes))
                                .isNotEmpty()
                                .allSatisfy((scene, errors) ->
                                        assertThat(errors).as("%s", scene).isEmpty()))));
    }

    @Test
    void theWholeDungeonIsHeldOnMobileUnlessItIsFittedToTheRoomThatASceneLeaves(@TempDir Path out) throws IOException {
        Profile free = Profiles.parse("free", "{\"viewpoint\": \"free\"}".getBytes(StandardCharsets.UTF_8));
        Report plain = bake("env-dungeon-composed", ModType.ENVIRONMENT, false, free, out);
        assertThat(plain.platforms().get(Platform.MOBILE).violations())
                .singleElement()
                .matches(violation -> violation.fitWouldSucceed());
        assertThat(plain.platforms().get(Platform.PC).verdict()).isEqualTo(Verdict.WITHIN_BUDGET);
        Report fitted = bake("env-dungeon-composed", ModType.ENVIRONMENT, true, free, out);
        assertThat(fitted.withinBudget()).isTrue();
        assertThat(fitted.platforms().get(Platform.MOBILE).loweredLod()).isNull();
        assertThat(fitted.platforms().get(Platform.MOBILE).triangles()).isBetween(50_000L, 55_000L);
        assertThat(fitted.platforms().get(Platform.PC).lodTriangles())
                .isEqualTo(plain.platforms().get(Platform.PC).lodTriangles());
    }

    @Test
    void theBoundOnLod0IsBrokenByAShiftedUvOrAFlippedWinding(@TempDir Path scratch) {
        Scene source = imported("avatar-moth-vrm0", scratch);
        Scene shifted = source.mapPrimitives(primitive -> primitive.withVertices(primitive
                .vertices()
                .with(
                        Attribute.TEXCOORD_0,
                        new UvTransform(0.05f, 0.05f, 0, 1, 1)
                                .apply(primitive.vertices().get(Attribute.TEXCOORD_0)))));
        assertThat(Stages.difference(source, shifted, 0)).isGreaterThan(LOD0_BOUND);
        Scene cave = imported("env-cave", scratch);
        assertThat(Stages.difference(
                        cave, cave.mapPrimitives(primitive -> Triangles.mapLevels(primitive, Triangles::reversed)), 0))
                .isGreaterThan(LOD0_BOUND);
    }

    @Test
    void theKnightInMidAnimationIsWithinAMillimetreAfterMergingAndQuantising(@TempDir Path scratch) {
        Scene source = imported("avatar-knight", scratch);
        Scene merged = Stages.arrange(source, ModType.AVATAR).scene();
        for (int clip = 0; clip < source.animations().size(); clip += 15) {
            List<Vector3f> before =
                    Stages.corners(Stages.pose(source, source.animations().get(clip), 0.4f));
            assertThat(Stages.farthest(
                            before,
                            Stages.corners(
                                    Stages.pose(merged, merged.animations().get(clip), 0.4f)),
                            0.01f))
                    .isLessThan(1e-3);
        }
    }

    private static void assertMobile(String name, Report report) {
        PlatformReport mobile = report.platforms().get(Platform.MOBILE);
        assertThat(mobile.playerViewDifference()).as(name).isLessThan(PLAYER_BOUND);
        if (name.equals("env-apartment") || name.equals("env-dungeon-composed")) {
            assertThat(mobile.triangles()).as(name).isLessThanOrEqualTo(25_000);
        }
        if (name.equals("avatar-amazonas-vrm0")) {
            assertThat(mobile.triangles())
                    .as("her fingers need every triangle")
                    .isEqualTo(report.source().triangles());
        }
        if (TARGETS.containsKey(name)) {
            assertThat(mobile.drawCalls())
                    .as(name)
                    .isLessThanOrEqualTo(TARGETS.get(name).get(0));
            assertThat(mobile.materials())
                    .as(name)
                    .isLessThanOrEqualTo(TARGETS.get(name).get(1));
        }
        for (int lod = 1; lod <= 2; lod++) {
            double miss = (double) mobile.lodTriangles().get(lod)
                            / mobile.lodTriangles().get(0)
                    - (lod == 1 ? 0.5 : 0.2);
            String shortfall = "LOD" + lod + " stops at";
            assertThat(report.notes().stream().anyMatch(note -> note.matches("(For mobile: )?" + shortfall + ".*")))
                    .as("%s says that %s", name, shortfall)
                    .isEqualTo(miss > 0.03);
            if (name.startsWith("avatar-k")
                    || name.startsWith("env-dungeon")
                    || name.equals("env-cave")
                    || name.startsWith("prop-")) {
                List<Long> whole = report.platforms().get(Platform.PC).lodTriangles();
                assertThat((double) whole.get(lod) / whole.get(0))
                        .as("%s LOD%d", name, lod)
                        .isCloseTo(lod == 1 ? 0.5 : 0.2, within(0.03));
            }
        }
    }

    private static Report bake(String name, ModType type, boolean fit, Profile profile, Path out) throws IOException {
        BakeOrder order = new BakeOrder(null, 1, null, type, fit, List.of(Platform.values()), profile, null);
        return new Baker(null, progress -> {}).bake(Corpus.path("models/" + name), order, out);
    }

    private static Scene imported(String name, Path scratch) {
        Limits limits = Profiles.defaults().limits();
        try (Upload upload = Upload.open(Corpus.path("models/" + name), scratch, limits, new Notes())) {
            return ModelImporter.read(upload, limits, new Notes()).scene();
        }
    }
}
