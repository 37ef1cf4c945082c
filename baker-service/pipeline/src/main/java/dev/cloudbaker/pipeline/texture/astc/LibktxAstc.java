package dev.cloudbaker.pipeline.texture.astc;

import dev.cloudbaker.pack.block.AstcMode;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.texture.encode.BlockEncoder;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxAstcParams;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/** Arm's astcenc, through libktx. It is given the blocks as an image that is one block wide. */
public final class LibktxAstc implements BlockEncoder {
    private static final int VK_RGBA8 = 37;
    private static final int VK_RGBA8_SRGB = 43;

    private final int side;
    private final TextureQuality quality;
    private final boolean srgb;

    public LibktxAstc(TextureFormat format, TextureQuality quality, boolean srgb) {
        this.side = format.blockSide();
        this.quality = quality;
        this.srgb = srgb;
    }

    @Override
    public void encode(int[] texels, int count, long[] blocks) {
        if (count == 0) {
            return;
        }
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
                texture.pData().asIntBuffer().put(texels, 0, count * side * side);
                check(KTX.ktxTexture2_CompressAstcEx(texture, settings(stack)));
                texture.pData().asLongBuffer().get(blocks, 0, 2 * count);
            } finally {
                KTX.ktxTexture2_Destroy(texture);
            }
        }
    }

    @Override
    public void constant(int colour, long[] block) {
        block[0] = AstcMode.CONSTANT_BLOCK;
        block[1] = 0;
        for (int channel = 0; channel < 4; channel++) {
            block[1] |= ((colour >> (8 * channel) & 255) * 257L) << (16 * channel);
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
                        switch (quality) {
                            case FAST -> KTX.KTX_PACK_ASTC_QUALITY_LEVEL_FASTEST;
                            case NORMAL -> KTX.KTX_PACK_ASTC_QUALITY_LEVEL_MEDIUM;
                            case BEST -> KTX.KTX_PACK_ASTC_QUALITY_LEVEL_THOROUGH;
                        });
    }

    private static void check(int result) {
        if (result != KTX.KTX_SUCCESS) {
            throw new IllegalStateException("libktx could not encode ASTC: " + KTX.ktxErrorString(result));
        }
    }
}
