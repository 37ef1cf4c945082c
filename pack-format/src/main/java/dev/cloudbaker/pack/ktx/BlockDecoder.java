package dev.cloudbaker.pack.ktx;

import dev.cloudbaker.pack.block.AstcDecoder;
import dev.cloudbaker.pack.block.Bc7Decoder;
import dev.cloudbaker.pack.block.TexelDecoder;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.stream.IntStream;

/** Decodes a BC7 or ASTC level to RGBA8 in plain Java, for a GPU that lacks the format and for tools. */
public final class BlockDecoder {
    private static final int BLOCK_ROWS_A_TASK = 16;

    private BlockDecoder() {}

    /**
     * Reads blocks and writes {@code 4 * width * height} bytes, top row first, each from its buffer's position. Neither
     * position moves. A large level is shared among the threads of the common pool. sRGB values stay sRGB.
     */
    public static void decode(TextureFormat format, int width, int height, ByteBuffer blocks, ByteBuffer rgba) {
        if (blocks.remaining() < format.levelBytes(width, height, 0) || rgba.remaining() < 4L * width * height) {
            throw new IllegalArgumentException("The buffers are too small for " + width + " by " + height + " texels");
        }
        ByteBuffer in = blocks.slice().order(ByteOrder.LITTLE_ENDIAN);
        IntBuffer out = rgba.slice().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        int side = format.blockSide();
        int band = BLOCK_ROWS_A_TASK * side;
        IntStream.range(0, (height + band - 1) / band).parallel().forEach(task -> {
            TexelDecoder decoder = format == TextureFormat.BC7 ? new Bc7Decoder() : new AstcDecoder(side);
            int[] texels = new int[side * side];
            int at = task * BLOCK_ROWS_A_TASK * ((width + side - 1) / side) * TextureFormat.BLOCK_BYTES;
            for (int top = task * band; top < Math.min(height, (task + 1) * band); top += side) {
                for (int left = 0; left < width; left += side, at += TextureFormat.BLOCK_BYTES) {
                    decoder.decode(in.getLong(at), in.getLong(at + Long.BYTES), texels);
                    for (int y = 0; y < Math.min(side, height - top); y++) {
                        out.put((top + y) * width + left, texels, y * side, Math.min(side, width - left));
                    }
                }
            }
        });
    }
}
