package dev.cloudbaker.pack.container;

import dev.cloudbaker.pack.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hashes that packs use. */
@Internal
public final class Digests {
    private static final int SLICE_BYTES = 32 << 10;

    private Digests() {}

    /** The SHA-256 of the remaining bytes, in hex. The buffer's position does not move. */
    public static String sha256(ByteBuffer bytes) {
        return HexFormat.of().formatHex(digest("SHA-256", bytes));
    }

    /** The SHA-256 of a file, in hex. */
    public static String sha256(Path file) throws IOException {
        MessageDigest digest = newDigest("SHA-256");
        try (InputStream in = new java.security.DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** The SHA-256 of the remaining bytes, in hex. Each slice goes on to another digest while it is in the CPU's cache. */
    static String sha256(ByteBuffer bytes, MessageDigest also) {
        MessageDigest digest = newDigest("SHA-256");
        ByteBuffer rest = bytes.duplicate();
        byte[] slice = new byte[Math.min(SLICE_BYTES, rest.remaining())];
        while (rest.hasRemaining()) {
            int count = Math.min(slice.length, rest.remaining());
            rest.get(slice, 0, count);
            digest.update(slice, 0, count);
            also.update(slice, 0, count);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static ByteBuffer md5(ByteBuffer bytes) {
        return ByteBuffer.wrap(digest("MD5", bytes));
    }

    private static byte[] digest(String algorithm, ByteBuffer bytes) {
        MessageDigest digest = newDigest(algorithm);
        digest.update(bytes.duplicate());
        return digest.digest();
    }

    /** One of the algorithms that every Java platform has. */
    public static MessageDigest newDigest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has " + algorithm, e);
        }
    }
}
