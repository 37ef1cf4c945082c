package dev.cloudbaker.pipeline.image;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads a family of image files. The message of an {@code IOException} says what is wrong with the file. */
interface Codec {
    /** The size that a header claims, in texels. */
    record Size(long width, long height) {}

    /** Reads the header and checks it against the file's length, spending no memory on pixels. */
    Size measure(ByteBuffer file) throws IOException;

    Pixels decode(ByteBuffer file) throws IOException;

    /** Whether the file has these bytes, one per character, at an offset. */
    static boolean has(ByteBuffer file, int offset, String magic) {
        boolean same = file.limit() >= offset + magic.length();
        for (int i = 0; same && i < magic.length(); i++) {
            same = file.get(offset + i) == (byte) magic.charAt(i);
        }
        return same;
    }
}
