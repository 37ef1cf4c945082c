package dev.cloudbaker.pipeline.texture.astc;

import dev.cloudbaker.pack.block.AstcDecoder;
import dev.cloudbaker.pack.block.AstcMode;
import dev.cloudbaker.pack.block.Bits;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.texture.encode.BlockEncoder;
import java.util.stream.IntStream;

/**
 * Encodes ASTC in two passes. Our own search does every block, in a fraction of astcenc's time. The blocks that it leaves
 * worst then go to astcenc, through libktx, and the better of the two results is kept.
 */
public final class AstcEncoder implements BlockEncoder {
    /** Before any block has been seen, so many are assumed to have had this squared error a texel. */
    private static final int ASSUMED_BLOCKS = 8;

    private static final float ASSUMED_ERROR = 4;

    /** What the decoder's rounding to 8 bits adds to a texel's squared error. */
    private static final float ROUNDING = 0.25f;

    /** At normal quality, astcenc gets the blocks with this many times the mean error, if they are visibly off. */
    private static final float OUTLIER = 12;

    private static final float VISIBLE_ERROR = 24;

    /** A call costs as much as hundreds of our blocks, so its blocks must hold this share of all the error. */
    private static final float WORTH_A_CALL = 0.3f;

    private final int size;
    private final TextureQuality quality;
    private final BlockSearch search;
    private final LibktxAstc libktx;
    private final AstcDecoder decoder;
    private final Bits bits = new Bits();
    private final int[] decoded;

    public AstcEncoder(TextureFormat format, TextureQuality quality, boolean srgb) {
        this.size = format.blockSide() * format.blockSide();
        this.quality = quality;
        this.search = new BlockSearch(format.blockSide());
        this.libktx = new LibktxAstc(format, quality, srgb);
        this.decoder = new AstcDecoder(format.blockSide());
        this.decoded = new int[size];
    }

    @Override
    public void encode(int[] texels, int count, float density, long[] blocks) {
        // Effort follows a block's error against the typical, so misstating that shifts it for all.
        float leniency =
                switch (quality) {
                    case FAST -> 3;
                    case NORMAL -> 1;
                    case BEST -> 0;
                };
        float[] errors = new float[count];
        float total = 0;
        for (int block = 0; block < count; block++) {
            float typical = (total + ASSUMED_BLOCKS * ASSUMED_ERROR * size) / (block + ASSUMED_BLOCKS);
            errors[block] = search.encode(texels, block * size, leniency * density * typical, bits) + ROUNDING * size;
            total += errors[block];
            blocks[2 * block] = bits.low();
            blocks[2 * block + 1] = bits.high();
        }
        int[] worst = quality == TextureQuality.FAST ? new int[0] : worst(errors, total, density);
        if (worst.length > 0) {
            encodeAgain(texels, worst, blocks);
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

    private int[] worst(float[] errors, float total, float density) {
        float mean = total / errors.length * (float) Math.sqrt(density);
        float bar = quality == TextureQuality.BEST ? mean / 2 : Math.max(OUTLIER * mean, VISIBLE_ERROR * size);
        int[] worst = IntStream.range(0, errors.length)
                .filter(block -> errors[block] > bar)
                .toArray();
        double share = IntStream.of(worst).mapToDouble(block -> errors[block]).sum() / total;
        return share > WORTH_A_CALL ? worst : new int[0];
    }

    private void encodeAgain(int[] texels, int[] chosen, long[] blocks) {
        int[] gathered = new int[chosen.length * size];
        for (int i = 0; i < chosen.length; i++) {
            System.arraycopy(texels, chosen[i] * size, gathered, i * size, size);
        }
        long[] theirs = libktx.encode(gathered);
        for (int i = 0; i < chosen.length; i++) {
            if (error(gathered, i, theirs, i) < error(gathered, i, blocks, chosen[i])) {
                System.arraycopy(theirs, 2 * i, blocks, 2 * chosen[i], 2);
            }
        }
    }

    private int error(int[] texels, int source, long[] blocks, int block) {
        decoder.decode(blocks[2 * block], blocks[2 * block + 1], decoded);
        int error = 0;
        for (int texel = 0; texel < size; texel++) {
            for (int shift = 0; shift < 32; shift += 8) {
                int miss = (decoded[texel] >> shift & 255) - (texels[source * size + texel] >> shift & 255);
                error += miss * miss;
            }
        }
        return error;
    }
}
