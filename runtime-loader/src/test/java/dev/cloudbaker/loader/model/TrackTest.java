package dev.cloudbaker.loader.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.loader.model.Track.Interpolation;
import dev.cloudbaker.loader.model.Track.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.junit.jupiter.api.Test;

class TrackTest {
    private static final float[] TIMES = {1, 3};

    private final float[] trs = new float[10];

    @Test
    void rotationsTakeTheShortArcAsAnotherSlerpDoes() {
        Random random = new Random(5);
        for (int i = 0; i < 200; i++) {
            Quaternionf a = new Quaternionf().rotateXYZ(random.nextFloat(7), random.nextFloat(7), random.nextFloat(7));
            Quaternionf b = new Quaternionf().rotateXYZ(random.nextFloat(7), random.nextFloat(7), random.nextFloat(7));
            float share = random.nextFloat();
            float[] values = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
            new Track(0, Property.ROTATION, Interpolation.LINEAR, TIMES, values, 4).sample(1 + 2 * share, trs);
            assertThat(a.slerp(b, share).dot(new Quaternionf(trs[3], trs[4], trs[5], trs[6])))
                    .isCloseTo(1, within(1e-4f));
        }
    }

    @Test
    void aSplineWithACubicsTangentsIsThatCubic() {
        float[] cube = {3, 1, 3, 27, 27, 27};
        new Track(0, Property.WEIGHTS, Interpolation.CUBICSPLINE, TIMES, cube, 4).sample(1.5, trs);
        assertThat(trs[0]).isCloseTo(1.5f * 1.5f * 1.5f, within(1e-4f));
    }

    @Test
    void aTrackHoldsItsEndsAndLoops() {
        Track track = new Track(0, Property.WEIGHTS, Interpolation.LINEAR, TIMES, new float[] {10, 20}, 4);
        assertThat(at(track, 0.5, 2, 3.5, 6, -2)).containsExactly(10f, 15f, 20f, 15f, 15f);
        Track steps = new Track(0, Property.WEIGHTS, Interpolation.STEP, TIMES, new float[] {10, 20}, 4);
        assertThat(at(steps, 2.9, 3)).containsExactly(10f, 20f);
    }

    private List<Float> at(Track track, double... moments) {
        List<Float> values = new ArrayList<>();
        for (double seconds : moments) {
            track.sample(seconds, trs);
            values.add(trs[0]);
        }
        return values;
    }
}
