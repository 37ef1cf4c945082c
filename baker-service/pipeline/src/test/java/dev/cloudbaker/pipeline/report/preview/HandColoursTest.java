package dev.cloudbaker.pipeline.report.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Mesh;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.NodeMesh;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.ShowLink;
import dev.cloudbaker.pipeline.scene.Transform;
import dev.cloudbaker.pipeline.scene.Vertices;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandColoursTest {
    @ParameterizedTest
    @CsvSource({
        "hand, 1, GLOW, r",
        "left-hand, 1, GLOW, r",
        "right-hand, 1, GLOW, b",
        "ring, 1, GLOW, g",
        "hand, 0, GLOW, g",
        "hand, 0, PAINT, r"
    })
    void thePicturesShowAHandsColourWhereTheClientsDo(
            String channel, float glow, Show.Response response, char strongest) {
        Colour green = new Colour(0, 1, 0, 1);
        Primitive panel = ShowLink.onChannel(
                Primitive.of(
                        Vertices.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0),
                        new int[] {0, 1, 2, 0, 2, 3},
                        Material.DEFAULT.withFactors(new Factors(green, 0, 1, new Colour(0, glow, 0, 1), 1, 1))),
                1,
                response);
        Showing showing = Showing.asAuthored(Scene.of(List.of(Node.empty("Saber", Node.NO_PARENT, Transform.IDENTITY)
                .withDrawing(NodeMesh.of(new Mesh("Saber", List.of(panel), List.of()))))));
        Previewer previewer = new Previewer(
                showing,
                ResolvedSpec.of(ModType.SKIN).withShow(new Show(List.of(channel), List.of(), List.of(), false)),
                BakeCache.NONE);
        for (Pixels picture : List.of(
                previewer.sourcePictures().get("front"),
                previewer.compare(showing, 0).pictures(1).get("front"))) {
            int middle = 4 * (picture.height() / 2 * picture.width() + picture.width() / 2);
            int part = IntStream.range(0, 3)
                    .boxed()
                    .max(Comparator.comparingInt(each -> picture.rgba()[middle + each] & 0xFF))
                    .orElseThrow();
            assertThat("rgb".charAt(part)).isEqualTo(strongest);
        }
    }
}
