package dev.cloudbaker.loader.audio;

/** Decoded sound: 16-bit samples, with the channels of each frame together. */
public record Pcm(short[] samples, int channels, int framesPerSecond) {
    /** No sound at all. */
    public static final Pcm EMPTY = new Pcm(new short[0], 1, 44_100);

    public int frames() {
        return samples.length / channels;
    }
}
