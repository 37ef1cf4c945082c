package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.texture.astc.AstcEncoder;
import dev.cloudbaker.pipeline.texture.bc7.Bc7Encoder;
import dev.cloudbaker.pipeline.texture.encode.BlockEncoder;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Encodes bands, searching only the blocks that need it: one that no triangle uses becomes its mean colour, one of a
 * single colour is written directly, and one that repeats is copied. Each thread needs its own.
 */
final class BandEncoder {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int CONSTANT = -1;

    private final Map<Band.Encoding, BlockEncoder> encoders = new HashMap<>();

    /** By a hash of its texels, one more than the number of a distinct block. */
    private final int[] seen = new int[1 << 14];

    private final long[] constant = new long[2];
    private int[] texels = new int[0];
    private int distinct;

    /** Writes a band's blocks, and returns how many of them were searched. */
    int encode(Band band) {
        BlockEncoder encoder = encoders.computeIfAbsent(band.encoding(), BandEncoder::newEncoder);
        int capacity = band.blockCount() * band.side() * band.side();
        texels = texels.length < capacity ? new int[capacity] : texels;
        distinct = 0;
        Arrays.fill(seen, 0);
        int[] sources = new int[band.blockCount()];
        int used = 0;
        for (int row = 0; row < band.rowCount(); row++) {
            used += sortRow(band, row, encoder, sources);
        }
        long[] encoded = new long[2 * distinct];
        encoder.encode(texels, distinct, (float) distinct / Math.max(1, used), encoded);
        for (int block = 0; block < sources.length; block++) {
            if (sources[block] != CONSTANT) {
                store(band, block, encoded, 2 * sources[block]);
            }
        }
        return distinct;
    }

    private static BlockEncoder newEncoder(Band.Encoding encoding) {
        return encoding.format() == TextureFormat.BC7
                ? new Bc7Encoder(encoding.quality())
                : new AstcEncoder(encoding.format(), encoding.quality(), encoding.srgb());
    }

    /** Writes a row's constant blocks, gathers the others, and returns how many of all are used. */
    private int sortRow(Band band, int row, BlockEncoder encoder, int[] sources) {
        Pixels level = band.level();
        int side = band.side();
        int size = side * side;
        int columns = band.columns();
        BitSet used = band.used().blocksInRow(band.firstRow() + row, side, level.width(), level.height());
        for (int column = 0; column < columns; column++) {
            int block = row * columns + column;
            boolean varies = gather(level, column * side, (band.firstRow() + row) * side, side);
            if (varies && used.get(column)) {
                sources[block] = findOrAdd(size);
            } else {
                sources[block] = CONSTANT;
                encoder.constant(varies ? mean(size) : texels[distinct * size], constant);
                store(band, block, constant, 0);
            }
        }
        return used.cardinality();
    }

    /** Copies a block to the next free place, repeating the level's edge, and says whether its texels differ. */
    private boolean gather(Pixels level, int left, int top, int side) {
        byte[] rgba = level.rgba();
        int at = distinct * side * side;
        int first = (int) INTS.get(rgba, 4 * (top * level.width() + left));
        int differences = 0;
        for (int y = top; y < top + side; y++) {
            int rowStart = Math.min(y, level.height() - 1) * level.width();
            for (int x = left; x < left + side; x++) {
                int texel = (int) INTS.get(rgba, 4 * (rowStart + Math.min(x, level.width() - 1)));
                texels[at++] = texel;
                differences |= texel ^ first;
            }
        }
        return differences != 0;
    }

    private int findOrAdd(int size) {
        int from = distinct * size;
        int hash = 0;
        for (int at = from; at < from + size; at++) {
            hash = Integer.rotateLeft(hash, 5) + texels[at];
        }
        int slot = (hash * 0x9E3779B1) >>> 18;
        int earlier = seen[slot] - 1;
        if (earlier >= 0 && Arrays.equals(texels, from, from + size, texels, earlier * size, (earlier + 1) * size)) {
            return earlier;
        }
        seen[slot] = ++distinct;
        return distinct - 1;
    }

    private int mean(int size) {
        int redBlue = size / 2 * 0x10001;
        int greenAlpha = redBlue;
        for (int at = distinct * size; at < (distinct + 1) * size; at++) {
            redBlue += texels[at] & 0xFF00FF;
            greenAlpha += texels[at] >>> 8 & 0xFF00FF;
        }
        return (redBlue & 0xFFFF) / size
                | ((greenAlpha & 0xFFFF) / size) << 8
                | ((redBlue >>> 16) / size) << 16
                | ((greenAlpha >>> 16) / size) << 24;
    }

    private static void store(Band band, int block, long[] halves, int from) {
        int at = (band.firstRow() * band.columns() + block) * TextureFormat.BLOCK_BYTES;
        LONGS.set(band.blocks(), at, halves[from]);
        LONGS.set(band.blocks(), at + Long.BYTES, halves[from + 1]);
    }
}
