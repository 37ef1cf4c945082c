package dev.cloudbaker.pack.ktx;

import dev.cloudbaker.pack.profile.TextureFormat;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The numbers of the KTX2 format that its reader and writer share. */
final class Ktx2Layout {
    static final int LEVEL_INDEX = 80;
    static final int LEVEL_ENTRY_BYTES = 24;
    static final int ZSTD = 2;

    private Ktx2Layout() {}

    static ByteBuffer identifier() {
        return StandardCharsets.ISO_8859_1.encode("\u00ABKTX 20\u00BB\r\n\u001A\n");
    }

    /** The format's number in Vulkan. */
    static int vkFormat(TextureFormat format, boolean srgb) {
        int linear =
                switch (format) {
                    case BC7 -> 145;
                    case ASTC_4X4 -> 157;
                    case ASTC_6X6 -> 165;
                    case ASTC_8X8 -> 171;
                };
        return srgb ? linear + 1 : linear;
    }
}
