package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pack.manifest.Effect;
import dev.cloudbaker.pack.manifest.PlayerView;
import dev.cloudbaker.pipeline.image.Pixels;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The fragments that are shaded for each pixel in an environment's worst 90° view. Draws come in a client's order, and a
 * fragment counts if it passes the depth test.
 *
 * @param byNode the fragments a pixel that each node shades in that view; effects follow at -1, -2 and so on
 */
public record Overdraw(double perPixel, Map<Integer, Double> byNode, Pixels heatMap) {
    private static final Vector3fc EYE = new Vector3f(0, PlayerView.EYE_HEIGHT, 0);
    private static final PreviewCamera.Lens SURVEY = new PreviewCamera.Lens(32, 32, 1);
    private static final PreviewCamera.Lens MEASURE = new PreviewCamera.Lens(128, 128, 1);

    /** Straight up and down are tilted a hair, as a camera needs a horizon. */
    private static final double[][] CUBE = {{0, 0}, {90, 0}, {180, 0}, {270, 0}, {0, 89.9}, {0, -89.9}};

    /** The colour of no fragment, of one, and so on. */
    private static final int[] HEAT = {
        0x14161F, 0x1F3A68, 0x1F7A8C, 0x3FB36B, 0xD6D13A, 0xF2A031, 0xE8622C, 0xD42A3C, 0xE05AA8, 0xFFFFFF
    };

    static Overdraw worst(List<DrawnPrimitive> scenery, List<Effect> effects) {
        List<DrawnPrimitive> parts = Stream.concat(scenery.stream(), ParticleCloud.of(effects, EYE))
                .sorted(DrawnPrimitive.inDrawOrder(EYE))
                .toList();
        FragmentCounts counts = Rasteriser.count(parts, worstView(parts));
        int samples = counts.bySample().length;
        Map<Integer, Double> byNode = new LinkedHashMap<>();
        for (int part = 0; part < parts.size(); part++) {
            byNode.merge(parts.get(part).node(), (double) counts.byPart()[part] / samples, Double::sum);
        }
        int side = SampleBuffer.GRID * MEASURE.width();
        Pixels map = Pixels.blank(side, side);
        IntBuffer texels = ByteBuffer.wrap(map.rgba()).asIntBuffer();
        Arrays.stream(counts.bySample())
                .forEach(count -> texels.put(HEAT[Math.min(count, HEAT.length - 1)] << 8 | 0xFF));
        return new Overdraw(Math.round(100.0 * Arrays.stream(counts.byPart()).sum() / samples) / 100.0, byNode, map);
    }

    /** Looks every way in a coarse cube map, which costs far less than drawing each view. */
    private static PreviewCamera worstView(List<DrawnPrimitive> parts) {
        List<PreviewCamera> faces = Arrays.stream(CUBE)
                .map(face -> camera(face[0], face[1], SURVEY))
                .toList();
        List<int[]> cube = faces.parallelStream()
                .map(face -> Rasteriser.count(parts, face).bySample())
                .toList();
        List<Matrix4fc> turns = faces.stream()
                .<Matrix4fc>map(face -> PreviewCamera.rotation(face.back()))
                .toList();
        PreviewCamera worst = camera(0, 0, MEASURE);
        long most = 0;
        Vector3f ray = new Vector3f();
        for (double rise : new double[] {0, 15, -15, 30, -30, 45, -45, 65, -65, 89.9, -89.9}) {
            for (int turn = 0; turn < 360; turn += 15) {
                PreviewCamera view = camera(turn, rise, MEASURE);
                Matrix4f toWorld = PreviewCamera.rotation(view.back()).transpose3x3();
                long sum = 0;
                for (int y = 4; y < MEASURE.height(); y += 8) {
                    for (int x = 4; x < MEASURE.width(); x += 8) {
                        sum += lookUp(cube, turns, toWorld.transformDirection(MEASURE.ray(x, y, ray)));
                    }
                }
                if (sum > most) {
                    most = sum;
                    worst = view;
                }
            }
        }
        return worst;
    }

    private static int lookUp(List<int[]> cube, List<Matrix4fc> turns, Vector3f direction) {
        int axis = direction.maxComponent();
        boolean positive = direction.get(axis) > 0;
        int face = axis == 2 ? positive ? 2 : 0 : axis == 0 ? positive ? 3 : 1 : positive ? 5 : 4;
        turns.get(face).transformDirection(direction);
        int side = SampleBuffer.GRID * SURVEY.width();
        int column = Math.max(0, Math.min(side - 1, (int) (side * (0.5f - 0.5f * direction.x / direction.z))));
        int row = Math.max(0, Math.min(side - 1, (int) (side * (0.5f + 0.5f * direction.y / direction.z))));
        return cube.get(face)[row * side + column];
    }

    private static PreviewCamera camera(double turn, double down, PreviewCamera.Lens lens) {
        return new PreviewCamera("overdraw", EYE, PreviewCamera.direction(turn, down), PlayerView.NEAR, lens);
    }
}
