package dev.cloudbaker.pack.ktx;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A texture of a pack: ASTC or BC7, with a full mip chain and zstd. It reads in place, and from any thread. */
public final class Ktx2 {
    /** No GPU takes more, and it keeps a decoded level within one buffer. */
    public static final int LARGEST_SIDE = 16384;

    private final TextureFormat format;
    private final boolean srgb;
    private final int width;
    private final int height;
    private final List<ByteBuffer> levels = new ArrayList<>();

    private Ktx2(TextureFormat format, boolean srgb, int width, int height) {
        this.format = format;
        this.srgb = srgb;
        this.width = width;
        this.height = height;
    }

    /**
     * Reads the header of the remaining bytes, and keeps a view of them.
     *
     * @throws IOException if they are not a texture as packs have them
     */
    public static Ktx2 read(ByteBuffer bytes) throws IOException {
        ByteBuffer file = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        require(file.limit() >= Ktx2Layout.LEVEL_INDEX, "is cut short");
        require(file.slice(0, 12).equals(Ktx2Layout.identifier()), "is not a KTX2 file");
        Ktx2 texture = describe(file.getInt(12), file.getInt(20), file.getInt(24));
        require(file.getInt(28) == 0 && file.getInt(32) == 0 && file.getInt(36) == 1, "is not one 2D picture");
        int count = TextureFormat.levelCount(texture.width, texture.height);
        require(file.getInt(40) == count, "lacks a full mip chain");
        require(file.getInt(44) == Ktx2Layout.ZSTD, "is not compressed with zstd");
        require(file.limit() >= Ktx2Layout.LEVEL_INDEX + count * Ktx2Layout.LEVEL_ENTRY_BYTES, "is cut short");
        for (int level = 0; level < count; level++) {
            int entry = Ktx2Layout.LEVEL_INDEX + level * Ktx2Layout.LEVEL_ENTRY_BYTES;
            long offset = file.getLong(entry);
            long length = file.getLong(entry + 8);
            require(offset >= 0 && length > 0 && length <= file.limit() - offset, "is cut short");
            require(file.getLong(entry + 16) == texture.levelBytes(level), "has a mip level of the wrong size");
            texture.levels.add(file.slice((int) offset, (int) length));
        }
        return texture;
    }

    public TextureFormat format() {
        return format;
    }

    /** Whether it holds sRGB colour rather than linear numbers. */
    public boolean srgb() {
        return srgb;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** The number of mip levels. Level 0 is the largest. */
    public int levels() {
        return levels.size();
    }

    public int levelWidth(int level) {
        return Math.max(1, width >> level);
    }

    public int levelHeight(int level) {
        return Math.max(1, height >> level);
    }

    /** The size of a level's blocks, as the GPU takes them. */
    public int levelBytes(int level) {
        return (int) format.levelBytes(width, height, level);
    }

    /**
     * Writes a level's blocks into a direct buffer, from its position, which does not move.
     *
     * @return a view of exactly the bytes that were written
     * @throws IOException if the level is damaged
     */
    public ByteBuffer inflate(int level, ByteBuffer target) throws IOException {
        if (!target.isDirect() || target.isReadOnly() || target.remaining() < levelBytes(level)) {
            throw new IllegalArgumentException("Level " + level + " needs " + levelBytes(level) + " direct bytes");
        }
        ByteBuffer source = levels.get(level).duplicate();
        if (!source.isDirect()) {
            source = ByteBuffer.allocateDirect(source.remaining()).put(source).flip();
        }
        ByteBuffer blocks = target.slice(target.position(), levelBytes(level));
        try {
            require(Zstd.decompress(blocks, source) == levelBytes(level), "has a mip level that is cut short");
        } catch (ZstdException e) {
            throw new IOException("The texture has a damaged mip level: " + e.getMessage(), e);
        }
        return blocks.flip();
    }

    /** A level as RGBA8, top row first. */
    public byte[] decode(int level) throws IOException {
        ByteBuffer blocks = inflate(level, ByteBuffer.allocateDirect(levelBytes(level)));
        byte[] rgba = new byte[4 * levelWidth(level) * levelHeight(level)];
        BlockDecoder.decode(format, levelWidth(level), levelHeight(level), blocks, ByteBuffer.wrap(rgba));
        return rgba;
    }

    private static Ktx2 describe(int vkFormat, int width, int height) throws IOException {
        require(Math.min(width, height) >= 1 && Math.max(width, height) <= LARGEST_SIDE, "has an impossible size");
        for (TextureFormat format : TextureFormat.values()) {
            boolean srgb = vkFormat == Ktx2Layout.vkFormat(format, true);
            if (srgb || vkFormat == Ktx2Layout.vkFormat(format, false)) {
                return new Ktx2(format, srgb, width, height);
            }
        }
        throw new IOException("The texture has Vulkan format " + vkFormat + ", which is neither our ASTC nor BC7");
    }

    private static void require(boolean holds, String fault) throws IOException {
        if (!holds) {
            throw new IOException("The texture " + fault);
        }
    }
}
