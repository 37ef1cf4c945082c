package dev.cloudbaker.pipeline.optimise.visibility;

import static dev.cloudbaker.pipeline.fixture.Rooms.ball;
import static dev.cloudbaker.pipeline.fixture.Rooms.wall;
import static dev.cloudbaker.pipeline.fixture.Shapes.GREY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.fixture.Rooms;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class VisibilityTest {
    private static final Node PARTITION = wall("partition", -200, 200, -200, 200, -5, GREY);
    private static final Node VASE = ball("vase", 0, 1, -9, 0.3f, 12);

    @Test
    void whatIsBehindAWallGoesAndSoDoesTheBackOfWhatIsBeforeIt() {
        Visibility seen = seen(PARTITION, VASE, ball("lamp", 0, 1, -4, 0.3f, 12));
        assertThat(shown(seen, 1)).isZero();
        assertThat(shown(seen, 2)).isBetween(150, 230);
        assertThat(seen.notes(Scene.of(List.of(PARTITION, VASE, VASE)))).anyMatch(note -> note.endsWith("\"vase\"."));
    }

    @Test
    void aWindowShowsWhatAnyEyeCanSeeThroughItAndNoMore() {
        // Through a window from -0.5 to 0.5, the eye at x = 1.5, z = -1 sees as far as x = -3 at z = -10.
        Visibility seen = seen(
                ball("glimpsed", -2.9f, 1.5f, -10, 0.05f, 6),
                ball("out of sight", -4, 1.5f, -10, 0.05f, 6),
                wall("left", -200, -0.5f, -200, 200, -5, GREY),
                wall("right", 0.5f, 200, -200, 200, -5, GREY),
                wall("sill", -1, 1, -200, 1, -5, GREY),
                wall("lintel", -1, 1, 2, 200, -5, GREY));
        assertThat(shown(seen, 0)).isGreaterThan(20);
        assertThat(shown(seen, 1)).isZero();
    }

    @ParameterizedTest
    @ValueSource(floats = {0.05f, 0.005f})
    void everythingThatAGratingLetsThroughStays(float gap) {
        List<Node> nodes = new ArrayList<>();
        nodes.add(Rooms.still(
                "mural", Rooms.panel(new Vector3f(-2, 0, -9), new Vector3f(4, 0, 0), new Vector3f(0, 3, 0), 40, GREY)));
        for (int bar = -10; bar < 10; bar++) {
            nodes.add(wall("bar", bar + gap / 2, bar + 1 - gap / 2, -9, 9, -5, GREY));
        }
        assertThat(shown(seen(Scene.of(nodes), Set.of()), 0)).isEqualTo(3200);
    }

    @Test
    void aSlidingDoorHidesNothingAndKeepsItsBack() {
        Node door = Rooms.box("door", new Bounds(-200, -200, -5.1f, 200, 200, -5), false);
        Animation slides = new Animation(
                "open",
                List.of(new Animation.Channel(
                        0,
                        Animation.Target.TRANSLATION,
                        Animation.Interpolation.LINEAR,
                        new float[] {0, 1},
                        new float[] {0, 0, 0, 300, 0, 0})));
        Scene scene = new Scene(
                List.of(
                        Node.empty("hinge", Node.NO_PARENT, Transform.IDENTITY),
                        door.moved(0, Transform.IDENTITY),
                        VASE),
                List.of(slides),
                null);
        Visibility seen = seen(scene, Set.of());
        assertThat(shown(seen, 1)).isEqualTo(12);
        assertThat(shown(seen, 2)).isGreaterThan(140);
    }

    @Test
    void aKeptNodeIsNeverRemovedAndHidesNothing() {
        assertThat(shown(seen(Scene.of(List.of(PARTITION, VASE)), Set.of(1)), 1))
                .isEqualTo(288);
        assertThat(shown(seen(Scene.of(List.of(PARTITION, VASE)), Set.of(0)), 1))
                .isGreaterThan(140);
    }

    @ParameterizedTest
    @EnumSource(names = {"MASK", "BLEND"})
    void cutOutsAndGlassHideNothing(RenderState.AlphaMode mode) {
        Visibility seen = seen(wall("pane", -200, 200, -200, 200, -5, GREY.withSurface(Shapes.surface(mode))), VASE);
        assertThat(shown(seen, 0)).isEqualTo(2);
        assertThat(shown(seen, 1)).isGreaterThan(140);
    }

    @Test
    void aMirroredInstanceShowsAndHidesWithItsOwnFront() {
        NodeMesh pane = PARTITION.drawing();
        Transform acrossX = new Transform(new Vector3f(), new Quaternionf(), new Vector3f(-1, 1, 1));
        Transform turnedAway = new Transform(new Vector3f(0, 0, -10), new Quaternionf(), new Vector3f(1, 1, -1));
        Visibility facing =
                seen(PARTITION.withDrawing(new NodeMesh(pane.mesh(), null, List.of(), List.of(acrossX))), VASE);
        assertThat(List.of(shown(facing, 0), shown(facing, 1))).containsExactly(2, 0);
        Visibility away =
                seen(PARTITION.withDrawing(new NodeMesh(pane.mesh(), null, List.of(), List.of(turnedAway))), VASE);
        assertThat(shown(away, 0)).isZero();
        assertThat(shown(away, 1)).isGreaterThan(140);
    }

    @Test
    void aPosterInTheWallsOwnPlaneAndASpeckFarSmallerThanAPixelStay() {
        Visibility seen = seen(
                PARTITION,
                wall("poster", -1, 1, 1, 2, -5, GREY),
                wall(
                        "speck",
                        0,
                        0.001f,
                        9,
                        9.001f,
                        80,
                        GREY.withSurface(new RenderState(RenderState.AlphaMode.OPAQUE, 0.5f, true, false))));
        assertThat(List.of(shown(seen, 1), shown(seen, 2))).containsExactly(2, 2);
    }

    @Test
    void theResultIsTheSameOnOneThreadAndOnMany() throws Exception {
        Node[] balls = IntStream.range(0, 12)
                .mapToObj(i -> ball("ball", i % 3 - 1f, 1, -3f - i, 0.7f, 20))
                .toArray(Node[]::new);
        List<List<BitSet>> results = new ArrayList<>();
        for (int threads : new int[] {1, 5}) {
            ForkJoinPool pool = new ForkJoinPool(threads);
            results.add(pool.submit(() -> seen(balls).parts().stream()
                            .map(Visibility.Part::shown)
                            .toList())
                    .get());
            pool.shutdown();
        }
        assertThat(results.get(0)).isEqualTo(results.get(1));
    }

    @Test
    void anImageKeepsTheTexelsThatCanBeResolved() {
        // At 20 pixels a degree, a metre at a distance of 1 m is 1,146 pixels, and at 20 m it is 57.
        Image near = Shapes.gradient("near", 1024, 0);
        Image far = Shapes.gradient("far", 1024, 1);
        Image kept = Shapes.gradient("kept", 1024, 2);
        Scene scene = Scene.of(List.of(
                wall("near", 0, 1, 1, 2, -2, Shapes.textured("near", near)),
                wall("far", -3, -1, 1, 3, -21, Shapes.textured("far", far)),
                wall("kept", -9, -7, 1, 3, -21, Shapes.textured("kept", kept))));
        assertThat(ResolvableTexels.sides(seen(scene, Set.of(2)), 512))
                .isEqualTo(Map.of(near.contentKey(), 1024, far.contentKey(), 128, kept.contentKey(), 512));
    }

    private static Visibility seen(Node... nodes) {
        return seen(Scene.of(List.of(nodes)), Set.of());
    }

    private static Visibility seen(Scene scene, Set<Integer> keep) {
        return Visibility.of(
                Stages.atTheOrigin(scene, keep), Profiles.defaults().playArea(), BakeCache.NONE);
    }

    private static int shown(Visibility seen, int node) {
        return seen.parts().stream()
                .filter(part -> part.posed().node() == node)
                .mapToInt(part -> part.shown().cardinality())
                .sum();
    }
}
