package dev.cloudbaker.pipeline.report.budget;

import static dev.cloudbaker.pipeline.fixture.Shapes.GREY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.report.Advice;
import dev.cloudbaker.contract.report.Offender;
import dev.cloudbaker.contract.report.Verdict;
import dev.cloudbaker.contract.report.Violation;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.manifest.Costs;
import dev.cloudbaker.pack.manifest.Effect;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.optimise.platform.Fitter;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.read.intake.ModSpec;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Light;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

class JudgeTest {
    private static final Scene BALLS = Scene.of(List.of(
            Shapes.node("pebble", Transform.IDENTITY, Shapes.smoothBall(12, GREY)),
            Shapes.node("boulder", Transform.at(5, 0, 0), Shapes.ball(40, GREY))));

    @Test
    void aViolationNamesTheHeaviestNodeAndFittingLandsJustUnderTheLimit() {
        PlatformScene plain =
                Stages.arrange(BALLS, ResolvedSpec.of(ModType.COSMETIC), "{'budgets': {'triangles': 1500}}");
        Violation violation = only(plain);
        assertThat(violation.rule()).isEqualTo(Rule.TRIANGLES);
        assertThat(violation.offenders().stream().map(Offender::name)).containsExactly("boulder", "pebble");
        assertThat(violation.offenders().stream().mapToLong(Offender::amount).sum())
                .isEqualTo(violation.actual());
        assertThat(violation.fitWouldSucceed()).isTrue();
        Costs fitted = Fitter.fit(plain).costs();
        assertThat(fitted.triangles()).isBetween(1420L, 1500L);
        assertThat(fitted.lodTriangles().get(0))
                .isEqualTo(plain.costs().lodTriangles().get(0));
    }

    @Test
    void whatCannotBeFittedIsSaidSoAndLeftAsItWas() {
        PlatformScene plain = Stages.arrange(BALLS, ResolvedSpec.of(ModType.COSMETIC), "{'budgets': {'triangles': 4}}");
        assertThat(only(plain).fitWouldSucceed()).isFalse();
        assertThat(Fitter.fit(plain).costs()).isEqualTo(plain.costs());
    }

    @Test
    void fittingASlotLeavesTheRestAlone() {
        ResolvedSpec skin = ResolvedSpec.of(ModType.SKIN, Set.of(1), Map.of(SkinSlot.TARGET, 1), List.of());
        PlatformScene plain = Stages.arrange(BALLS, skin, "{'budgets': {'slot-triangles': 900}}");
        assertThat(only(plain).offenders().stream().map(Offender::name)).containsExactly("boulder");
        PlatformScene fitted = Fitter.fit(plain);
        assertThat(fitted.slotTriangles(1)).isBetween(850L, 900L);
        assertThat(fitted.slotTriangles(0)).isEqualTo(plain.slotTriangles(0));
    }

    @Test
    void textureMemoryIsTakenFromWhereTexelsAreDensest() {
        Image wall = Shapes.gradient("wall.png", 512, 0);
        Image stamp = Shapes.gradient("stamp.png", 512, 1);
        Scene scene = Shapes.row(
                Transforms.place(Shapes.square(1, Shapes.textured("wall", wall)), new Matrix4f().scaling(20)),
                Shapes.square(1, Shapes.textured("stamp", stamp)));
        PlatformScene plain =
                Stages.arrange(scene, ResolvedSpec.of(ModType.ENVIRONMENT), "{'budgets': {'texture-memory': 260000}}");
        assertThat(only(plain).offenders().stream().map(Offender::name)).containsExactly("wall.png", "stamp.png");
        PlatformScene fitted = Fitter.fit(plain);
        assertThat(fitted.costs().textureBytes()).isBetween(200_000L, 260_000L);
        assertThat(fitted.sizes().of(wall).width()).isEqualTo(512);
        assertThat(fitted.notes())
                .anyMatch(note -> note.contains("To fit the texture budget") && note.contains("stamp.png"));
    }

    @Test
    void effectsCountAsDrawsTrianglesAndParticles() {
        ResolvedSpec.Particles sparks = new ResolvedSpec.Particles(
                new ModSpec.Emitter("sparks", null, Effect.Blend.ADDITIVE, 2500, 1), null, null);
        PlatformScene mod = Stages.arrange(
                Shapes.row(Shapes.square(1, GREY)),
                ResolvedSpec.of(ModType.SKIN, Set.of(), Map.of(), List.of(sparks)),
                "{}");
        assertThat(List.of(mod.costs().drawCalls(), mod.costs().triangles())).containsExactly(2L, 5002L);
        assertThat(only(mod).offenders()).containsExactly(new Offender(Offender.Kind.EFFECT, "sparks", 2500));
    }

    @Test
    void adviceNeverHoldsAPack() {
        Light lamp = new Light(Light.Kind.POINT, Colour.WHITE, 1, 0, 0, 0);
        List<Node> nodes = new ArrayList<>(BALLS.nodes());
        IntStream.range(0, 5).forEach(i -> nodes.add(new Node("lamp" + i, -1, Transform.IDENTITY, null, lamp, null)));
        PlatformScene mod = Stages.arrange(
                Scene.of(nodes), ResolvedSpec.of(ModType.COSMETIC), "{'shares': {'triangles': {'cosmetic': 100}}}");
        Judgement judgement = Judge.model(mod, Set.of(), null);
        assertThat(judgement.verdict()).isEqualTo(Verdict.WITHIN_BUDGET);
        assertThat(judgement.advice().stream().map(Advice::topic))
                .containsExactly(Advice.Topic.TRIANGLES, Advice.Topic.LIGHTS);
    }

    @Test
    void aSongIsJudgedByItsBusiestChart() {
        List<ChartSummary> charts = Stream.of(500, 501)
                .map(peak -> new ChartSummary(
                        "charts/a.json",
                        "Standard",
                        "Peak" + peak,
                        0,
                        0,
                        peak,
                        0,
                        null,
                        null,
                        0,
                        peak,
                        peak,
                        List.of(),
                        0,
                        0,
                        0,
                        0,
                        0,
                        0))
                .toList();
        assertThat(Judge.song(charts, Profiles.defaults().of(Platform.MOBILE))
                        .violations()
                        .get(0)
                        .offenders())
                .containsExactly(new Offender(Offender.Kind.CHART, "Standard Peak501", 501));
        assertThat(Judge.song(charts, Profiles.defaults().of(Platform.PC)).violations())
                .isEmpty();
    }

    private static Violation only(PlatformScene mod) {
        List<Violation> violations =
                Judge.model(mod, Fitter.mendable(mod), null).violations();
        assertThat(violations).hasSize(1);
        return violations.get(0);
    }
}
