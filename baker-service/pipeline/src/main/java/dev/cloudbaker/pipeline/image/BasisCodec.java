package dev.cloudbaker.pipeline.image;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

/** KTX2 files that hold Basis Universal (ETC1S or UASTC), as {@code KHR_texture_basisu} has them, through libktx. */
final class BasisCodec implements Codec {
    private static final int LEVEL_INDEX = 80;
    private static final int LEVEL_ENTRY_BYTES = 24;
    private static final int MOST_LEVELS = 32;

    static boolean recognises(ByteBuffer file) {
        return Codec.has(file, 0, "\u00ABKTX 20\u00BB");
    }

    @Override
    public Size measure(ByteBuffer file) throws IOException {
        if (file.limit() < LEVEL_INDEX) {
            throw new IOException("it is cut short");
        }
        Size size = new Size(Integer.toUnsignedLong(file.getInt(20)), Integer.toUnsignedLong(file.getInt(24)));
        if (file.getInt(12) != 0) {
            throw new IOException("it is a KTX2 file in a GPU format, where glTF allows only ETC1S or UASTC");
        }
        if (file.getInt(28) != 0 || file.getInt(32) != 0 || file.getInt(36) != 1) {
            throw new IOException("it is a KTX2 volume, array or cube map, not one picture");
        }
        int levels = file.getInt(40) == 0 ? 1 : file.getInt(40);
        if (levels < 1 || levels > MOST_LEVELS) {
            throw new IOException("it is damaged: it claims " + levels + " mip levels");
        }
        requireInside(file, LEVEL_INDEX, (long) levels * LEVEL_ENTRY_BYTES);
        requireInside(file, file.getInt(48), file.getInt(52));
        requireInside(file, file.getInt(56), file.getInt(60));
        requireInside(file, file.getLong(64), file.getLong(72));
        long mostBytes = (size.width() + 3) / 4 * ((size.height() + 3) / 4) * 16;
        for (int level = 0; level < levels; level++) {
            int entry = LEVEL_INDEX + level * LEVEL_ENTRY_BYTES;
            requireInside(file, file.getLong(entry), file.getLong(entry + 8));
            if (Long.compareUnsigned(file.getLong(entry + 16), mostBytes) > 0) {
                throw new IOException("it is damaged: mip level " + level + " is larger than the picture");
            }
        }
        return size;
    }

    @Override
    public Pixels decode(ByteBuffer file) throws IOException {
        try (NativeBytes bytes = NativeBytes.of(file);
                MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer pointer = stack.callocPointer(1);
            check(KTX.ktxTexture2_CreateFromMemory(
                    bytes.buffer(), KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, pointer));
            ktxTexture2 texture = ktxTexture2.create(pointer.get(0));
            try {
                transcode(texture);
                check(KTX.ktxTexture2_GetImageOffset(texture, 0, 0, 0, pointer));
                Pixels pixels = Pixels.blank(texture.baseWidth(), texture.baseHeight());
                texture.pData().get(Math.toIntExact(pointer.get(0)), pixels.rgba());
                return pixels;
            } finally {
                KTX.ktxTexture2_Destroy(texture);
            }
        }
    }

    /** One at a time, because libktx fills the transcoder's tables on first use without a lock. */
    private static synchronized void transcode(ktxTexture2 texture) throws IOException {
        check(KTX.ktxTexture2_TranscodeBasis(texture, KTX.KTX_TTF_RGBA32, 0));
    }

    private static void requireInside(ByteBuffer file, long offset, long length) throws IOException {
        if (offset < 0 || length < 0 || length > file.limit() - offset) {
            throw new IOException("it is cut short");
        }
    }

    private static void check(int result) throws IOException {
        if (result != KTX.KTX_SUCCESS) {
            throw new IOException("it is damaged (" + KTX.ktxErrorString(result) + ")");
        }
    }
}
