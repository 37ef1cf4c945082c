package dev.cloudbaker.pipeline.report.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.geometry.Outlines;
import dev.cloudbaker.pipeline.geometry.PosedPrimitive;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.read.model.ModelImporter;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.testing.Corpus;
import dev.cloudbaker.testing.ThreeVrm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Holds the report's pictures of the corpus's VRMs, the source's too, against three-vrm's in the game's light. */
class ToonPicturesTest {
    private static final int SIDE = 384;
    private static final float DEGREES = 40;

    /** The mean difference in a channel, of 255. */
    private static final double BOUND = 4;

    /** A key light of (2, 1.85, 1.65) over pi, and 0.7 of the evening sky at the horizon. */
    private static final ThreeVrm.Light EVENING = new ThreeVrm.Light(
            new float[] {-0.35f, 0.7f, 0.62f},
            new float[] {0.637f, 0.589f, 0.525f},
            new float[] {0.231f, 0.2205f, 0.3395f},
            new float[3]);

    @Test
    void theSourceAndTheBakedSceneAreWithinABoundThatFlatShadingBreaks() throws Exception {
        List<Scene> sources = new ArrayList<>();
        List<PreviewCamera> cameras = new ArrayList<>();
        List<ThreeVrm.Shot> shots = new ArrayList<>();
        for (String name : List.of("avatar-godette-vrm0/Godette_vrm_v4.vrm", "avatar-amazonas-vrm0/Amazonas.vrm")) {
            Path file = Corpus.path("models/" + name);
            Scene source = ModelImporter.read(
                            "avatar.vrm",
                            Files.readAllBytes(file),
                            Profiles.defaults().limits(),
                            new Notes())
                    .scene();
            Bounds box = PosedPrimitive.bounds(ScenePose.rest(source).primitives(new Matrix4f()));
            Vector3f back = PreviewCamera.direction(40, 10);
            Vector3f eye = new Vector3f(box.centre(0), box.centre(1) + box.extent(1) / 4, box.centre(2))
                    .fma(box.extent(1), back);
            sources.add(source);
            cameras.add(new PreviewCamera(name, eye, back, 0.01f, new PreviewCamera.Lens(SIDE, SIDE, (float)
                    Math.tan(Math.toRadians(DEGREES / 2)))));
            shots.add(new ThreeVrm.Shot(
                    file,
                    new float[] {eye.x, eye.y, eye.z},
                    new float[] {back.x, back.y, back.z},
                    DEGREES,
                    SIDE,
                    EVENING));
        }
        List<ThreeVrm.Pictures> references = ThreeVrm.draw(shots);

        for (int i = 0; i < sources.size(); i++) {
            PreviewCamera camera = cameras.get(i);
            ThreeVrm.Pictures reference = references.get(i);
            List<Double> differences = Stream.of(
                            Outlines.add(sources.get(i)),
                            Stages.arrange(sources.get(i), ModType.AVATAR).scene())
                    .map(scene -> Compositor.render(
                            DrawnPrimitive.of(Showing.asAuthored(scene), 0, new PreviewTextures(scene, BakeCache.NONE)),
                            camera,
                            new GameLighting(camera, List.of(), false)))
                    .map(picture -> reference.differenceFrom(picture::get))
                    .toList();

            System.out.println(
                    camera.name() + " differs by " + differences + ", and when flat by " + reference.flatDifference());
            assertThat(differences).as(camera.name()).allMatch(difference -> difference < BOUND);
            assertThat(reference.flatDifference()).as(camera.name()).isGreaterThan(BOUND);
        }
    }
}
