package dev.cloudbaker.loader.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class VoiceTest {
    private static final int RATE = 48_000;
    private static final short LOUD = 30_000;

    @Test
    void noStartPauseJumpEndOrCloseEverClicks() {
        short[] samples = new short[RATE];
        // Joining any two distant points of this ramp without a fade would be a step of thousands.
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (short) (LOUD - i * 2L * LOUD / RATE);
        }
        Voice voice = new Voice(new Pcm(samples, 1, RATE));
        Random random = new Random(1);
        int last = 0;
        int loudest = 0;
        int steepest = 0;
        for (int turn = 0; !voice.isOver(); turn++) {
            if (turn > 500) {
                voice.close();
            } else if (random.nextInt(4) == 0) {
                voice.pause();
            } else if (random.nextBoolean()) {
                voice.play(random.nextDouble(1.1));
            }
            short[] out = new short[1 + random.nextInt(4000)];
            voice.render(out, 0);
            for (short sample : out) {
                steepest = Math.max(steepest, Math.abs(sample - last));
                loudest = Math.max(loudest, Math.abs(sample));
                last = sample;
            }
        }
        assertThat(loudest).isGreaterThan(LOUD * 9 / 10);
        assertThat(steepest).isLessThan(LOUD / 1000);
        assertThat(last).isZero();
    }

    @Test
    void itsClockIsWhatIsHeardAndNotWhatIsQueued() {
        Voice voice = new Voice(new Pcm(new short[RATE * 4], 2, RATE));
        voice.play(1);
        assertThat(voice.seconds()).isNaN();
        voice.render(new short[RATE / 5], 0);
        voice.render(new short[RATE / 5], RATE / 20);
        assertThat(voice.seconds()).isCloseTo(1.05, within(1e-9));
        voice.pause();
        assertThat(voice.seconds()).isNaN();
    }
}
