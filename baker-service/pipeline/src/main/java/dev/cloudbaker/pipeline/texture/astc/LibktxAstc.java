package dev.cloudbaker.pipeline.texture.astc;

import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxAstcParams;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/** Arm's astcenc, through libktx. It is given the blocks as an image that is one block wide. */
final class LibktxAstc {
    private static final int VK_RGBA8 = 37;
    private static final int VK_RGBA8_SRGB = 43;

    private final int side;
    private final TextureQuality quality;
    private final boolean srgb;

    LibktxAstc(TextureFormat format, TextureQuality quality, boolean srgb) {
        this.side = format.blockSide();
        this.quality = quality;
        this.srgb = srgb;
    }

    /** Encodes blocks whose texels follow one another. A call costs some milliseconds, whatever their number. */
    long[] encode(int[] texels) {
        int count = texels.length / (side * side);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ktxTextureCreateInfo strip = ktxTextureCreateInfo
                    .calloc(stack)
                    .vkFormat(srgb ? VK_RGBA8_SRGB : VK_RGBA8)
                    .baseWidth(side)
                    .baseHeight(side * count)
                    .baseDepth(1)
                    .numDimensions(2)
                    .numLevels(1)
                    .numLayers(1)
                    .numFaces(1);
            PointerBuffer pointer = stack.callocPointer(1);
            check(KTX.ktxTexture2_Create(strip, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, pointer));
            ktxTexture2 texture = ktxTexture2.create(pointer.get(0));
            try {
                texture.pData().asIntBuffer().put(texels);
                check(KTX.ktxTexture2_CompressAstcEx(texture, settings(stack)));
                long[] blocks = new long[2 * count];
                texture.pData().asLongBuffer().get(blocks);
                return blocks;
            } finally {
                KTX.ktxTexture2_Destroy(texture);
            }
        }
    }

    private ktxAstcParams settings(MemoryStack stack) {
        return ktxAstcParams
                .calloc(stack)
                .structSize(ktxAstcParams.SIZEOF)
                .threadCount(1)
                .mode(KTX.KTX_PACK_ASTC_ENCODER_MODE_LDR)
                .blockDimension(
                        switch (side) {
                            case 4 -> KTX.KTX_PACK_ASTC_BLOCK_DIMENSION_4x4;
                            case 6 -> KTX.KTX_PACK_ASTC_BLOCK_DIMENSION_6x6;
                            default -> KTX.KTX_PACK_ASTC_BLOCK_DIMENSION_8x8;
                        })
                .qualityLevel(
                        quality == TextureQuality.BEST
                                ? KTX.KTX_PACK_ASTC_QUALITY_LEVEL_THOROUGH
                                : KTX.KTX_PACK_ASTC_QUALITY_LEVEL_MEDIUM);
    }

    private static void check(int result) {
        if (result != KTX.KTX_SUCCESS) {
            throw new IllegalStateException("libktx could not encode ASTC: " + KTX.ktxErrorString(result));
        }
    }
}
