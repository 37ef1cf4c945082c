package dev.cloudbaker.pipeline.cache;

import dev.cloudbaker.pack.container.Digests;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.BitSet;
import java.util.HexFormat;
import org.joml.Matrix4fc;

/** A SHA-256 of some values in order. Each array goes in with its length, so no two sequences run together. */
public final class Fingerprint {
    private static final int CHUNK_VALUES = 1024;

    private final MessageDigest digest = Digests.newDigest("SHA-256");
    private final ByteBuffer chunk =
            ByteBuffer.allocate(CHUNK_VALUES * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);

    public Fingerprint add(long value) {
        digest.update(chunk.putLong(0, value).array(), 0, Long.BYTES);
        return this;
    }

    public Fingerprint add(double value) {
        return add(Double.doubleToRawLongBits(value));
    }

    public Fingerprint add(boolean value) {
        return add(value ? 1 : 0);
    }

    public Fingerprint add(String text) {
        return add(ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
    }

    public Fingerprint add(Enum<?> value) {
        return add(value.name());
    }

    public Fingerprint add(BitSet bits) {
        return add(ByteBuffer.wrap(bits.toByteArray()));
    }

    public Fingerprint add(Matrix4fc matrix) {
        return add(matrix.get(new float[16]));
    }

    /** The remaining bytes. The buffer's position does not move. */
    public Fingerprint add(ByteBuffer bytes) {
        add(bytes.remaining()).digest.update(bytes.duplicate());
        return this;
    }

    public Fingerprint add(boolean[] values) {
        add(values.length);
        for (boolean value : values) {
            add(value);
        }
        return this;
    }

    public Fingerprint add(int[] values) {
        add(values.length);
        for (int at = 0; at < values.length; at += CHUNK_VALUES) {
            int count = Math.min(CHUNK_VALUES, values.length - at);
            chunk.asIntBuffer().put(values, at, count);
            digest.update(chunk.array(), 0, count * Integer.BYTES);
        }
        return this;
    }

    public Fingerprint add(float[] values) {
        add(values.length);
        for (int at = 0; at < values.length; at += CHUNK_VALUES) {
            int count = Math.min(CHUNK_VALUES, values.length - at);
            chunk.asFloatBuffer().put(values, at, count);
            digest.update(chunk.array(), 0, count * Float.BYTES);
        }
        return this;
    }

    /** The hash of all that was added, after which this starts again. */
    public String hex() {
        return HexFormat.of().formatHex(digest.digest());
    }
}
