package dev.cloudbaker.loader.audio;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The platform's Vorbis decoder and sound output. */
public interface Speaker {
    /** For a game that plays its own sound, or none: nothing is decoded. */
    Speaker SILENT = new Speaker() {
        @Override
        public Pcm decode(ByteBuffer ogg) {
            return Pcm.EMPTY;
        }

        @Override
        public void connect(Voice voice) {}
    };

    /** Decodes Ogg Vorbis to one channel or two. It is called on a worker. */
    Pcm decode(ByteBuffer ogg) throws IOException;

    /** From now until the voice {@link Voice#isOver is over}, has the audio thread {@link Voice#render render} it. */
    void connect(Voice voice);
}
