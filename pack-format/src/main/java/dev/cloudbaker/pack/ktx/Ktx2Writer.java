package dev.cloudbaker.pack.ktx;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.cloudbaker.pack.Internal;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Writes the files that {@link Ktx2} reads. */
@Internal
public final class Ktx2Writer {
    private static final int ZSTD_LEVEL = 1;
    private static final int DESCRIPTOR_BYTES = 44;
    private static final int MODEL_BC7 = 134;
    private static final int MODEL_ASTC = 162;

    private Ktx2Writer() {}

    /** The file for the blocks of a full mip chain, given the largest level first. */
    public static byte[] write(TextureFormat format, boolean srgb, int width, int height, List<byte[]> levels) {
        requireFullChain(format, width, height, levels);
        List<byte[]> deflated = levels.parallelStream().map(Ktx2Writer::deflate).toList();
        int descriptor = Ktx2Layout.LEVEL_INDEX + levels.size() * Ktx2Layout.LEVEL_ENTRY_BYTES;
        int end = descriptor
                + DESCRIPTOR_BYTES
                + deflated.stream().mapToInt(level -> level.length).sum();
        ByteBuffer file = ByteBuffer.allocate(end).order(ByteOrder.LITTLE_ENDIAN);
        file.put(Ktx2Layout.identifier());
        file.putInt(Ktx2Layout.vkFormat(format, srgb)).putInt(1);
        file.putInt(width).putInt(height).putInt(0);
        // No layers and one face.
        file.putInt(0).putInt(1).putInt(levels.size()).putInt(Ktx2Layout.ZSTD);
        file.putInt(descriptor).putInt(DESCRIPTOR_BYTES).position(Ktx2Layout.LEVEL_INDEX);
        // The index starts with the largest level, and the data with the smallest.
        for (int level = 0; level < levels.size(); level++) {
            byte[] data = deflated.get(level);
            end -= data.length;
            file.putLong(end).putLong(data.length).putLong(levels.get(level).length);
            file.put(end, data);
        }
        putDescriptor(file, format, srgb);
        return file.array();
    }

    /** The checksum lets a client find damage as it inflates, for a fraction of what the entry's SHA-256 costs. */
    private static byte[] deflate(byte[] blocks) {
        try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            return zstd.setLevel(ZSTD_LEVEL).setChecksum(true).compress(blocks);
        }
    }

    private static void requireFullChain(TextureFormat format, int width, int height, List<byte[]> levels) {
        boolean full = levels.size() == TextureFormat.levelCount(width, height);
        for (int level = 0; full && level < levels.size(); level++) {
            full = levels.get(level).length == format.levelBytes(width, height, level);
        }
        if (!full) {
            throw new IllegalArgumentException("These are not the levels of a " + width + " by " + height + " texture");
        }
    }

    /** A Khronos data format descriptor: version 2, BT.709 primaries, straight alpha, one sample of 128 bits. */
    private static void putDescriptor(ByteBuffer file, TextureFormat format, boolean srgb) {
        file.putInt(DESCRIPTOR_BYTES).putInt(0).putShort((short) 2).putShort((short) (DESCRIPTOR_BYTES - 4));
        file.put((byte) (format == TextureFormat.BC7 ? MODEL_BC7 : MODEL_ASTC));
        file.put((byte) 1).put((byte) (srgb ? 2 : 1)).put((byte) 0);
        byte lastTexel = (byte) (format.blockSide() - 1);
        file.put(lastTexel).put(lastTexel).putShort((short) 0).putLong(TextureFormat.BLOCK_BYTES);
        file.putShort((short) 0).put((byte) 127).put((byte) 0);
        file.putInt(0).putInt(0).putInt(-1);
    }
}
