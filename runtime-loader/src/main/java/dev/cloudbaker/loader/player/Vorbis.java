package dev.cloudbaker.loader.player;

import dev.cloudbaker.loader.audio.Pcm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.lwjgl.stb.STBVorbis;
import org.lwjgl.stb.STBVorbisInfo;
import org.lwjgl.system.MemoryUtil;

/** Decodes Ogg Vorbis with stb. */
final class Vorbis {
    private static final int CHUNK_SAMPLES = 1 << 15;

    private Vorbis() {}

    /** More than two channels are mixed down. */
    static Pcm decode(ByteBuffer ogg) throws IOException {
        ByteBuffer bytes = MemoryUtil.memAlloc(Math.max(1, ogg.remaining()))
                .put(ogg.duplicate())
                .flip();
        try {
            long decoder = STBVorbis.stb_vorbis_open_memory(bytes, new int[1], null);
            if (decoder == 0) {
                throw new IOException("it is not Ogg Vorbis");
            }
            try {
                return samplesOf(decoder);
            } finally {
                STBVorbis.stb_vorbis_close(decoder);
            }
        } finally {
            MemoryUtil.memFree(bytes);
        }
    }

    private static Pcm samplesOf(long decoder) {
        try (STBVorbisInfo info = STBVorbisInfo.malloc()) {
            STBVorbis.stb_vorbis_get_info(decoder, info);
            int channels = Math.min(2, info.channels());
            short[] chunk = new short[CHUNK_SAMPLES];
            short[] samples = new short[CHUNK_SAMPLES];
            int size = 0;
            for (int frames;
                    (frames = STBVorbis.stb_vorbis_get_samples_short_interleaved(decoder, channels, chunk)) > 0;
                    size += frames * channels) {
                samples = size + CHUNK_SAMPLES > samples.length ? Arrays.copyOf(samples, samples.length * 2) : samples;
                System.arraycopy(chunk, 0, samples, size, frames * channels);
            }
            return new Pcm(Arrays.copyOf(samples, size), channels, info.sample_rate());
        }
    }
}
