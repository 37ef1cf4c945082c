package dev.cloudbaker.pipeline.staging;

import dev.cloudbaker.pack.manifest.PlayerView;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.scene.Light;
import dev.cloudbaker.pipeline.scene.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/** Decides how brightly a mod's lights shine. Files give lights any strength, so those that would white out the picture are dimmed. */
final class LightLevels {
    /** The most that all of a mod's directional lights give. */
    private static final float BRIGHTEST_SUN = 2;

    /** The most that a lamp gives at {@link #TYPICAL_DISTANCE} of its mod's size. */
    private static final float BRIGHTEST_LAMP = 4;

    private static final float TYPICAL_DISTANCE = 0.15f;

    private record Lamp(int node, Light light) {
        boolean isSun() {
            return light.kind() == Light.Kind.DIRECTIONAL;
        }

        float strength() {
            return light.intensity() * light.colour().peak();
        }
    }

    private LightLevels() {}

    /** Every light that shines, the one that a player would miss most first. {@code size} is in the creator's units. */
    static List<SceneIndex.LitLight> decide(ScenePose pose, Matrix4fc placement, float size, Notes notes) {
        List<Lamp> lamps = new ArrayList<>();
        List<Node> nodes = pose.scene().nodes();
        for (int node = 0; node < nodes.size(); node++) {
            Light light = nodes.get(node).light();
            if (light != null && light.intensity() * light.colour().peak() > 0) {
                lamps.add(new Lamp(node, light));
            }
        }
        double suns =
                lamps.stream().filter(Lamp::isSun).mapToDouble(Lamp::strength).sum();
        double brightest = lamps.stream()
                .filter(lamp -> !lamp.isSun())
                .mapToDouble(Lamp::strength)
                .max()
                .orElse(1);
        double sunGain = BRIGHTEST_SUN / Math.max(BRIGHTEST_SUN, suns);
        double lampGain = Math.min(1, BRIGHTEST_LAMP * Math.pow(TYPICAL_DISTANCE * size, 2) / brightest);
        float scale = Transforms.largestScale(placement);
        Map<SceneIndex.LitLight, Double> missed = new LinkedHashMap<>();
        for (Lamp lamp : lamps) {
            double gain = lamp.isSun() ? sunGain : lampGain;
            if (gain < 1) {
                notes.add(
                        "These lights would white out the picture, and shine at "
                                + Footing.number(Footing.rounded((float) (100 * gain), 2)) + "% of their strength",
                        pose.scene().labelOfLight(lamp.node()));
            }
            gain *= lamp.isSun() ? 1 : scale * scale;
            Vector3f place = placement.transformPosition(pose.world(lamp.node()).getTranslation(new Vector3f()));
            double falloff = lamp.isSun() ? 1 : 1 + place.distanceSquared(0, PlayerView.EYE_HEIGHT, 0);
            missed.put(
                    new SceneIndex.LitLight(
                            lamp.node(),
                            (float) (gain * lamp.light().intensity()),
                            lamp.isSun() ? 0 : scale * lamp.light().range()),
                    gain * lamp.strength() / falloff);
        }
        return missed.entrySet().stream()
                .sorted(Map.Entry.<SceneIndex.LitLight, Double>comparingByValue()
                        .reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
