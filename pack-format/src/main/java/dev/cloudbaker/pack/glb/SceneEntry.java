package dev.cloudbaker.pack.glb;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.InvalidPackException;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.profile.Platform;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pack's scene: a GLB in one zstd frame, or in format 1 as it is. */
public final class SceneEntry {
    private static final String UNCOMPRESSED = "scene.glb";

    /** Up to this size a scene gets zstd's optimal parser, which alone finds the 3-byte matches that vertices have. */
    private static final int OPTIMAL_BYTES = 24 << 20;

    /** Every zstd decoder must take a window of 8 MiB. */
    private static final int WINDOW_LOG = 23;

    /** No block of a zstd frame holds more than this many times its own bytes: 128 KiB from 4. */
    private static final long GREATEST_RATIO = 32 << 10;

    private SceneEntry() {}

    /** The finest level that a pack's scene holds, which is the mesh of each node itself. */
    public static int finestLod(Manifest manifest) {
        return manifest.formatVersion() == 1 ? 0 : manifest.startingLod();
    }

    /** The GLB of a pack that is not a song, in a direct buffer. */
    public static ByteBuffer read(Pack pack) throws InvalidPackException {
        if (pack.manifest().formatVersion() == 1) {
            return pack.entry(UNCOMPRESSED);
        }
        ByteBuffer frame = pack.entry(Entries.SCENE);
        long size = Zstd.getFrameContentSize(frame);
        if (size <= 0 || size > Math.min(Integer.MAX_VALUE, GREATEST_RATIO * frame.remaining())) {
            throw unreadable(pack, "it is not a zstd frame that states its size");
        }
        try {
            return Zstd.decompress(frame, (int) size).order(ByteOrder.LITTLE_ENDIAN);
        } catch (ZstdException e) {
            throw unreadable(pack, String.valueOf(e.getMessage()));
        }
    }

    /** What to throw for a fault within a pack's scene. */
    public static InvalidPackException unreadable(Pack pack, @Nullable String fault) {
        return new InvalidPackException(
                pack.file(), "has a scene that cannot be read (" + fault + "). Bake the mod again");
    }

    /** Compresses a GLB that is given in pieces. The optimal parser takes ten times as long, which only a headset's download is worth. */
    public static void write(List<ByteBuffer> glb, Platform platform, OutputStream out) throws IOException {
        long size = glb.stream().mapToLong(ByteBuffer::remaining).sum();
        ByteBuffer input = ByteBuffer.allocateDirect(128 << 10);
        ByteBuffer output = ByteBuffer.allocateDirect(256 << 10);
        WritableByteChannel channel = Channels.newChannel(out);
        try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            zstd.setLevel(size > OPTIMAL_BYTES ? 3 : platform == Platform.MOBILE ? 18 : 7)
                    .setWindowLog(WINDOW_LOG)
                    .setChecksum(true);
            zstd.setPledgedSrcSize(size);
            for (ByteBuffer piece : glb) {
                for (int at = piece.position(); at < piece.limit(); at += input.capacity()) {
                    input.clear().put(piece.slice(at, Math.min(input.capacity(), piece.limit() - at)));
                    input.flip();
                    while (input.hasRemaining()) {
                        zstd.compressDirectByteBufferStream(output, input, EndDirective.CONTINUE);
                        channel.write(output.flip());
                        output.clear();
                    }
                }
            }
            boolean ended;
            do {
                ended = zstd.compressDirectByteBufferStream(output, input, EndDirective.END);
                channel.write(output.flip());
                output.clear();
            } while (!ended);
        }
    }
}
