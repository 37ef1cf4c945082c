package dev.cloudbaker.pipeline;

import static dev.cloudbaker.pipeline.fixture.Rooms.ball;
import static dev.cloudbaker.pipeline.fixture.Rooms.wall;
import static dev.cloudbaker.pipeline.fixture.Shapes.GREY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.contract.report.Advice;
import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.Costs;
import dev.cloudbaker.pack.manifest.Effect;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.fixture.Rooms;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Joining;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.optimise.platform.StartingLevel;
import dev.cloudbaker.pipeline.optimise.prepare.Preparation;
import dev.cloudbaker.pipeline.optimise.visibility.EyeBox;
import dev.cloudbaker.pipeline.packing.SceneIndexer;
import dev.cloudbaker.pipeline.report.budget.Judge;
import dev.cloudbaker.pipeline.report.budget.Judgement;
import dev.cloudbaker.pipeline.report.preview.Overdraw;
import dev.cloudbaker.pipeline.report.preview.Previewer;
import dev.cloudbaker.pipeline.report.preview.Showing;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.ShowLink;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.staging.Stager;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class PlatformPlannerTest {
    private static final Material FOG =
            Shapes.plain("fog", new Colour(1, 1, 1, 0.2f)).withSurface(Shapes.surface(RenderState.AlphaMode.BLEND));

    @Test
    void onlyMobileLosesWhatIsHiddenAndItsMaterial() {
        Material gold = Shapes.textured("gold", Shapes.gradient("gold.png", 64, 0));
        Scene scene = Scene.of(List.of(wall("wall", -99, 99, -99, 99, -5, GREY), wall("hoard", -1, 1, 0, 2, -9, gold)));
        Costs mobile = baked(scene, Platform.MOBILE, "{}").costs();
        assertThat(List.of(mobile.triangles(), mobile.textureBytes())).containsExactly(2L, 0L);
        assertThat(baked(scene, Platform.PC, "{}").costs().triangles()).isEqualTo(4);
    }

    @Test
    void aNearBallKeepsFarMoreTrianglesThanItsFarTwin() {
        PlatformScene mod = baked(
                Scene.of(List.of(ball("near", 2, 1, -3, 1, 90), ball("far", -9, 1, -40, 1, 90))),
                Platform.MOBILE,
                "{'shares': {'triangles': {'environment': 5000}}}");
        List<Long> triangles = mod.pieces()
                .drawings()
                .map(drawing -> drawing.mesh().triangles(mod.startingLod()))
                .toList();
        assertThat(mod.costs().triangles()).isLessThan(5000);
        assertThat(triangles.get(0)).isGreaterThan(5 * triangles.get(1));
    }

    @Test
    void anEnvironmentComesDownToItsShareOnlyWhileItsOutlineHoldsToAboutAPixel() {
        Scene scene = Scene.of(List.of(ball("dome", 0, 1.7f, -12, 2, 160)));
        PlatformScene mod = baked(scene, Platform.MOBILE, "{'shares': {'triangles': {'environment': 50}}}");
        assertThat(mod.costs().triangles()).isBetween(100L, 4000L);
        // The middle of each flat triangle lies inside the ball, by the error there.
        Primitive primitive = mod.pieces().primitives().get(0);
        int[] indices = primitive.level(mod.startingLod()).indices();
        double pixel = 10 / EyeBox.PIXELS_PER_RADIAN;
        for (int at = 0; at < indices.length; at += 3) {
            Vector3f middle = Shapes.position(primitive, indices[at])
                    .add(Shapes.position(primitive, indices[at + 1]))
                    .add(Shapes.position(primitive, indices[at + 2]))
                    .div(3);
            assertThat(2 * (1 - middle.length()) / pixel).isLessThan(2.5);
        }
    }

    @Test
    void coarserLevelsOfWhatCannotBeSimplifiedLeaveOutItsSmallestPiecesAndTheStartingLevelNone() {
        // Eight panes of 11 to 46 pixels, and two of 115, each of two triangles.
        Scene scene = Scene.of(IntStream.range(0, 10)
                .mapToObj(i -> wall(
                        "pane " + i, 3 * i - 15, 3 * i - 15 + (i < 8 ? 1 + 0.4f * i : 10), i, i + 0.9f, -100, GREY))
                .toList());

        PlatformScene mod = baked(scene, Platform.MOBILE, "{}");

        assertThat(mod.startingLod()).isZero();
        assertThat(mod.pieces().drawings().map(drawing -> drawing.mesh().triangles(2)))
                .containsExactly(1L, 1L, 1L, 1L, 1L, 1L, 1L, 1L, 2L, 2L);
        assertThat(mod.lods().notes()).anyMatch(note -> note.contains("left out") && note.contains("pane 0"));
        for (String keptFromLod0 : List.of("{'fixedStartingLod': true}", "{'budgets': {'geometry-memory': 100}}")) {
            PlatformScene coarser = baked(scene, Platform.MOBILE, keptFromLod0);
            assertThat(coarser.startingLod()).isOne();
            assertThat(coarser.costs().triangles()).isEqualTo(20);
        }
    }

    @Test
    void noLevelLeavesOutATileOfAWallOrALampOfTheLightShow() {
        Node lamp = wall("lamp", 0, 1, 8, 9, -100, GREY);
        Scene onAChannel = Scene.of(List.of(lamp))
                .mapPrimitives(primitive -> ShowLink.onChannel(primitive, 1, Show.Response.values()[0]));
        Scene scene = Scene.of(Stream.concat(
                        IntStream.range(0, 6).mapToObj(i -> wall("tile " + i, i, i + 1, 1, 2, -100, GREY)),
                        Stream.of(onAChannel.nodes().get(0), wall("sign", 3, 4, 8, 9, -100, GREY)))
                .toList());

        assertThat(baked(scene, Platform.MOBILE, "{}")
                        .pieces()
                        .drawings()
                        .map(drawing -> drawing.mesh().triangles(2)))
                .containsExactly(2L, 2L, 2L, 2L, 2L, 2L, 2L, 1L);
    }

    @Test
    void aNearSignIsNotHalvedWhileMemoryIsSpare() {
        Image sign = Shapes.gradient("sign.png", 512, 0);
        Scene scene = Scene.of(List.of(wall("sign", -1, 1, 1, 3, -2, Shapes.textured("sign", sign))));
        assertThat(baked(scene, Platform.MOBILE, "{'largestTexture': 256}")
                        .sizes()
                        .of(sign)
                        .width())
                .isEqualTo(512);
        assertThat(baked(scene, Platform.MOBILE, "{'largestTexture': 256, 'budgets': {'texture-memory': 100000}}")
                        .sizes()
                        .of(sign)
                        .width())
                .isEqualTo(256);
    }

    @Test
    void withinABatchSolidsComeNearestFirstAndBlendedLayersFarthestFirst() {
        for (Material material : List.of(GREY, FOG)) {
            Primitive layers = Joining.join(Stream.of(9, 30, 3, 90)
                    .map(z -> Rooms.panel(
                            new Vector3f(-1, 0, -z), new Vector3f(2, 0, 0), new Vector3f(0, 2, 0), 1, material))
                    .toList());
            PlatformScene mod = baked(Scene.of(List.of(Rooms.still("layers", layers))), Platform.PC, "{}");
            assertThat(Stages.corners(ScenePose.rest(mod.scene())).stream()
                            .map(corner -> Math.round(-corner.z))
                            .distinct())
                    .isEqualTo(material.equals(FOG) ? List.of(90, 30, 9, 3) : List.of(3, 9, 30, 90));
        }
    }

    @Test
    void letteringStaysOverItsBacking() {
        Primitive sign = Joining.join(List.of(
                Rooms.panel(new Vector3f(2, 0, -5), new Vector3f(4, 0, 0), new Vector3f(0, 3, 0), 1, FOG),
                Rooms.panel(new Vector3f(3.5f, 1, -4.99f), new Vector3f(1, 0, 0), new Vector3f(0, 1, 0), 1, FOG)));
        PlatformScene mod = baked(Scene.of(List.of(Rooms.still("sign", sign))), Platform.PC, "{}");
        assertThat(Stages.corners(ScenePose.rest(mod.scene())).stream()
                        .map(corner -> Math.round(-100 * corner.z))
                        .distinct())
                .containsExactly(500, 499);
    }

    @Test
    void anImageThatNeedsMoreThanTwiceTheCapGetsTwiceTheCap() {
        Image sky = Shapes.gradient("sky.png", 512, 0);
        Scene scene = Scene.of(List.of(wall("sky", -9, 9, 0, 18, -2, Shapes.textured("sky", sky))));
        assertThat(baked(scene, Platform.MOBILE, "{'largestTexture': 64}")
                        .sizes()
                        .of(sky)
                        .width())
                .isEqualTo(128);
    }

    @Test
    void aWallOfTinyInstancesIsInSightFromAsFarAsTheWallIs() {
        List<Transform> diodes = IntStream.range(0, 100)
                .mapToObj(i -> Transform.at(0.1f * i, 1, -30))
                .toList();
        Node wall = wall("diode", 0, 0.03f, 0, 0.03f, 0, GREY);
        PlatformScene mod = baked(
                Scene.of(List.of(wall.withDrawing(new NodeMesh(wall.drawing().mesh(), null, List.of(), diodes)))),
                Platform.PC,
                "{}");
        assertThat(SceneIndexer.index(mod, List.of(0.0, 0.0, 0.0), null)
                        .batches()
                        .get(0)
                        .visibleWithin())
                .isGreaterThan(1000);
    }

    @Test
    void layersOfFogAreAdviceThenAViolationAndSolidWallsAreNeither() {
        assertThat(judged(2, FOG).advice()).isEmpty();
        assertThat(judged(7, GREY).advice()).isEmpty();
        assertThat(judged(4, FOG).advice())
                .extracting(Advice::topic, Advice::actual)
                .containsExactly(Tuple.tuple(Advice.Topic.OVERDRAW, 4L));
        assertThat(judged(7, FOG).violations()).singleElement().satisfies(violation -> {
            assertThat(violation.rule()).isEqualTo(Rule.OVERDRAW);
            assertThat(violation.actual()).isEqualTo(7);
            assertThat(violation.offenders())
                    .isNotEmpty()
                    .allMatch(offender -> offender.name().startsWith("layer"));
        });
    }

    @Test
    void particlesCountAsOverdraw() {
        Scene scene = Scene.of(List.of(wall("speck", 0, 0.01f, 0, 0.01f, -9, GREY)));
        Effect snow = new Effect("snow", null, Effect.Blend.ALPHA, 20_000, 1, new Bounds(-9, 0, -24, 9, 8, 1));
        Overdraw overdraw =
                Previewer.of(scene, ModType.ENVIRONMENT).overdraw(Showing.asAuthored(scene), 0, List.of(snow));
        assertThat(overdraw.perPixel())
                .isGreaterThan(2)
                .isCloseTo(overdraw.byNode().get(-1), within(0.01));
    }

    /** Layers that fill the view behind the player. */
    private static Judgement judged(int layers, Material material) {
        Scene scene = Scene.of(IntStream.range(0, layers)
                .mapToObj(i -> Rooms.still(
                        "layer " + i,
                        Rooms.panel(
                                new Vector3f(90, -90, 20 - 2f * i),
                                new Vector3f(-180, 0, 0),
                                new Vector3f(0, 180, 0),
                                1,
                                material)))
                .toList());
        PlatformScene mod = baked(scene, Platform.MOBILE, "{}");
        return Judge.model(
                mod,
                Set.of(),
                Previewer.of(scene, ModType.ENVIRONMENT)
                        .overdraw(Showing.asAuthored(mod.scene()), mod.startingLod(), List.of()));
    }

    private static PlatformScene baked(Scene scene, Platform platform, String mobileSettings) {
        Stager.Staged staged =
                Stages.atTheOrigin(Preparation.prepare(scene, ModType.ENVIRONMENT, "test.glb", new Notes()), Set.of());
        return StartingLevel.choose(
                PlatformPlanner.plan(staged, List.of(platform), Stages.profile(mobileSettings), BakeCache.NONE)
                        .get(0)
                        .plan());
    }
}
