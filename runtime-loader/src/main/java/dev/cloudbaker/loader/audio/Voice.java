package dev.cloudbaker.loader.audio;

import java.util.concurrent.atomic.AtomicInteger;

/** One sound, which fades sample by sample at every start, stop and jump. The game steers it without a lock. */
public final class Voice {
    private static final double FADE_SECONDS = 0.03;
    private static final int NO_JUMP = -1;

    private final Pcm pcm;
    private final int fadeFrames;
    private final AtomicInteger jump = new AtomicInteger(NO_JUMP);
    private volatile boolean playing;
    private volatile boolean closed;
    private volatile double heardSeconds = Double.NaN;
    private int position;
    private int level;

    public Voice(Pcm pcm) {
        this.pcm = pcm;
        fadeFrames = (int) Math.max(1, FADE_SECONDS * pcm.framesPerSecond());
    }

    /** Fades in at this point, after fading out wherever it is. */
    public void play(double fromSeconds) {
        jump.set((int) Math.max(0, Math.min(pcm.frames(), fromSeconds * pcm.framesPerSecond())));
        playing = true;
    }

    public void pause() {
        playing = false;
    }

    /** Fades out for good. */
    public void close() {
        playing = false;
        closed = true;
    }

    /** The point that the listener hears now; NaN while nothing is heard. */
    public double seconds() {
        return playing && jump.get() == NO_JUMP ? heardSeconds : Double.NaN;
    }

    public Pcm pcm() {
        return pcm;
    }

    /** For the audio thread: fills a buffer, which will be heard after {@code queuedFrames} others. */
    public void render(short[] out, int queuedFrames) {
        int channels = pcm.channels();
        for (int at = 0; at + channels <= out.length; at += channels) {
            if (level == 0 && jump.get() != NO_JUMP) {
                heardSeconds = Double.NaN;
                position = jump.getAndSet(NO_JUMP);
            }
            level = playing && jump.get() == NO_JUMP ? Math.min(fadeFrames, level + 1) : Math.max(0, level - 1);
            level = Math.min(level, pcm.frames() - position);
            for (int channel = 0; channel < channels; channel++) {
                out[at + channel] =
                        level == 0 ? 0 : (short) (pcm.samples()[position * channels + channel] * level / fadeFrames);
            }
            position += level == 0 ? 0 : 1;
        }
        int unheard = queuedFrames + out.length / channels;
        heardSeconds = level == 0 ? Double.NaN : (position - unheard) / (double) pcm.framesPerSecond();
    }

    /** For the audio thread: whether it was closed and has faded out. */
    public boolean isOver() {
        return closed && level == 0;
    }
}
