package dev.cloudbaker.pipeline.read.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.report.preview.Previewer;
import dev.cloudbaker.pipeline.report.preview.Showing;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.testing.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FbxTest {
    private static final byte[] PNG = TinyGltf.texel(1, 2, 3, 255);

    @TempDir
    Path folder;

    @Test
    void pivotsAndAxesPutVerticesWhereAssimpDoes() throws IOException {
        Scene scene = rig(ModFolder.resource("rig.fbx"));

        // As Assimp reads the same file.
        float[] expected = {
            4.80268f, 2.90409f, -0.98397f, 4.91078f, 3.49977f, -1.25038f, 3.28705f, 2.71704f, -1.22132f, 3.17896f,
            2.12135f, -0.95491f
        };
        assertThat(positions(scene, ScenePose.rest(scene), "Plate")).containsExactly(expected, within(1e-4f));
    }

    @Test
    void aBoneTurnsFullCircleAndABlendShapeFollowsItsCubic() throws IOException {
        Scene scene = rig(ModFolder.resource("rig.fbx"));

        float[] rest = positions(scene, ScenePose.rest(scene), "Cloth");
        float[] halfway = positions(scene, Stages.pose(scene, scene.animations().get(0), 0.5f), "Cloth");

        assertThat(rest).containsExactly(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0}, within(1e-5f));
        assertThat(halfway).containsExactly(new float[] {0, 0, 0, 0, 0, 0, 0, 1 + 2 * 0.625f, 0}, within(1e-4f));
    }

    @Test
    void uvsOpacityAndCustomPropertiesAreCarried() throws IOException {
        Scene scene = rig(ModFolder.resource("rig.fbx"));

        Primitive plate = scene.primitives().get(0);
        assertThat(plate.vertices().get(Attribute.TEXCOORD_0)).containsExactly(1, 0.75f, 0, 1, 0, 1, 1, 0.75f);
        assertThat(plate.material().factors().baseColour()).isEqualTo(new Colour(1, 1, 1, 0.5f));
        assertThat(scene.nodes().get(1).extras()).hasToString("{\"team\":\"red\"}");
    }

    @Test
    void anEmbeddedImageIsPreferredToAFile() throws IOException {
        String video = "Video: 5, \"Video::\", \"Clip\" {\n RelativeFilename: \"x.png\"\n Content: ,\n \""
                + Base64.getEncoder().encodeToString(TinyGltf.texel(9, 9, 9, 255)) + "\"\n}\n";
        Scene scene = rig(ModFolder.resource("rig.fbx")
                .replace("\tTexture: 4", video + "Texture: 4")
                .replace("C: \"OO\",1,0", "C: \"OO\",1,0\nC: \"OO\",5,4"));

        assertThat(GltfMaterialTest.texel(scene.materials().get(0), TextureSlot.BASE_COLOUR))
                .containsExactly(9, 9, 9, 255);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            C: "OO",2,1      | C: "OO",1,1      | cycle
            a: 0,1,2,-4      | a: 0,1,9,-4      | names vertex 9, but has only 4
            a: 1,0,0,1       | a: 1,0,0,2       | out of range in its UV
            a: 0,0,0,2,      | a: nan,0,0,2,    | NaN
            FBXVersion: 7400 | FBXVersion: 6100 | version 6100
            Connections:  {  | Connections: { { | at line
            """)
    void aFaultIsNamed(String sound, String faulty, String message) {
        assertThatThrownBy(() -> rig(ModFolder.resource("rig.fbx").replace(sound, faulty)))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("rig.fbx: ", message);
    }

    @Test
    void theSwordLooksTheSameFromFbxAsFromGltf() {
        Scene gltf = new ModFolder(Corpus.path("models/skin-sword")).read().scene();
        Scene fbx = new ModFolder(Corpus.path("models/skin-sword-fbx")).read().scene();
        Previewer cameras = Previewer.of(gltf, ModType.SKIN);

        byte[] expected = cameras.thumbnail(Showing.asAuthored(gltf), 0).rgba();
        byte[] actual = cameras.thumbnail(Showing.asAuthored(fbx), 0).rgba();

        assertThat(IntStream.range(0, expected.length)
                        .filter(i -> Math.abs((expected[i] & 0xFF) - (actual[i] & 0xFF)) > 2)
                        .count())
                .isLessThan(50);
        assertThat(extent(fbx)).containsExactly(extent(gltf), within(1e-4f));
    }

    private Scene rig(String text) throws IOException {
        return new ModFolder(folder)
                .with("rig.fbx", text)
                .with("skin.png", PNG)
                .read()
                .scene();
    }

    private static float[] positions(Scene scene, ScenePose pose, String meshName) {
        int node = IntStream.range(0, scene.nodes().size())
                .filter(i -> scene.nodes().get(i).drawing() != null
                        && scene.nodes().get(i).drawing().mesh().name().equals(meshName))
                .findFirst()
                .orElseThrow();
        return pose.positions(
                node, scene.nodes().get(node).drawing().mesh().primitives().get(0));
    }

    /** The lowest and the highest corner of a scene of one mesh. */
    private static float[] extent(Scene scene) {
        float[] positions =
                positions(scene, ScenePose.rest(scene), scene.meshes().get(0).name());
        float[] extent = new float[6];
        for (int i = 0; i < positions.length; i++) {
            extent[i % 3] = Math.min(extent[i % 3], positions[i]);
            extent[3 + i % 3] = Math.max(extent[3 + i % 3], positions[i]);
        }
        return extent;
    }
}
