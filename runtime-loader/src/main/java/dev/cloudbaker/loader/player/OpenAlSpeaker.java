package dev.cloudbaker.loader.player;

import static org.lwjgl.openal.AL11.*;
import static org.lwjgl.openal.ALC10.*;

import dev.cloudbaker.loader.audio.Pcm;
import dev.cloudbaker.loader.audio.Speaker;
import dev.cloudbaker.loader.audio.Voice;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.lwjgl.openal.AL;
import org.lwjgl.openal.ALC;

/** Plays voices through OpenAL, from a thread of its own. */
public final class OpenAlSpeaker implements Speaker, AutoCloseable {
    private static final int BUFFERS = 6;
    private static final int BUFFER_FRAMES = 512;
    private static final long POLL_NANOS = 4_000_000;

    /** How long a device that has stopped taking sound is waited for. */
    private static final long CLOSING_NANOS = 2_000_000_000L;

    private final long device;
    private final long context;
    private final Queue<Voice> arrivals = new ConcurrentLinkedQueue<>();
    private final Thread thread = new Thread(this::run, "speaker");
    private volatile boolean closing;

    private OpenAlSpeaker(long device, long context) {
        this.device = device;
        this.context = context;
    }

    /** The default sound device, if there is one. */
    public static Optional<OpenAlSpeaker> open() {
        long device = alcOpenDevice((ByteBuffer) null);
        if (device == 0) {
            return Optional.empty();
        }
        long context = alcCreateContext(device, (IntBuffer) null);
        if (context == 0 || !alcMakeContextCurrent(context)) {
            alcCloseDevice(device);
            return Optional.empty();
        }
        AL.createCapabilities(ALC.createCapabilities(device));
        OpenAlSpeaker speaker = new OpenAlSpeaker(device, context);
        speaker.thread.setDaemon(true);
        speaker.thread.start();
        return Optional.of(speaker);
    }

    @Override
    public Pcm decode(ByteBuffer ogg) throws IOException {
        return Vorbis.decode(ogg);
    }

    @Override
    public void connect(Voice voice) {
        arrivals.add(voice);
    }

    /** Fades out whatever is playing, and waits for that. */
    @Override
    public void close() {
        closing = true;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        List<Stream> streams = new ArrayList<>();
        long openUntil = System.nanoTime();
        while (!closing || (!streams.isEmpty() && System.nanoTime() - openUntil < CLOSING_NANOS)) {
            for (Voice voice; (voice = arrivals.poll()) != null; ) {
                streams.add(new Stream(voice));
            }
            for (int i = streams.size() - 1; i >= 0; i--) {
                if (closing) {
                    streams.get(i).voice.close();
                }
                if (!streams.get(i).feed()) {
                    streams.remove(i).delete();
                }
            }
            openUntil = closing ? openUntil : System.nanoTime();
            LockSupport.parkNanos(POLL_NANOS);
        }
        streams.forEach(Stream::delete);
        alcMakeContextCurrent(0);
        alcDestroyContext(context);
        alcCloseDevice(device);
    }

    /** One voice's source and its queue of buffers. */
    private static final class Stream {
        final Voice voice;

        private final int source = alGenSources();
        private final int[] buffers = new int[BUFFERS];
        private final int[] one = new int[1];
        private final short[] samples;

        Stream(Voice voice) {
            this.voice = voice;
            samples = new short[BUFFER_FRAMES * voice.pcm().channels()];
            alGenBuffers(buffers);
            for (int i = 0; i < BUFFERS; i++) {
                queue(buffers[i], i);
            }
        }

        /** Refills what has been played, and says whether there is more to hear. */
        boolean feed() {
            boolean stopped = ask(AL_SOURCE_STATE) != AL_PLAYING;
            for (int played = ask(AL_BUFFERS_PROCESSED); played > 0 && !voice.isOver(); played--) {
                alSourceUnqueueBuffers(source, one);
                queue(one[0], BUFFERS - played);
            }
            if (stopped && !voice.isOver()) {
                alSourcePlay(source);
            }
            return !stopped || !voice.isOver();
        }

        void delete() {
            alDeleteSources(source);
            alDeleteBuffers(buffers);
        }

        private void queue(int buffer, int buffersAhead) {
            Pcm pcm = voice.pcm();
            voice.render(samples, buffersAhead * BUFFER_FRAMES);
            alBufferData(
                    buffer,
                    pcm.channels() == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                    samples,
                    pcm.framesPerSecond());
            one[0] = buffer;
            alSourceQueueBuffers(source, one);
        }

        private int ask(int property) {
            alGetSourcei(source, property, one);
            return one[0];
        }
    }
}
