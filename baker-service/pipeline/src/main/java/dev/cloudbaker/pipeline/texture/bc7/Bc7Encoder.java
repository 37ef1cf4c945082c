package dev.cloudbaker.pipeline.texture.bc7;

import dev.cloudbaker.pack.block.Bits;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.texture.encode.BlockEncoder;
import dev.cloudbaker.pipeline.texture.encode.Cloud;
import dev.cloudbaker.pipeline.texture.encode.Direction;
import dev.cloudbaker.pipeline.texture.encode.Texels;

/** Encodes BC7 by fitting the few layouts that suit the way a block's colours scatter. */
public final class Bc7Encoder implements BlockEncoder {
    private final Texels texels = new Texels(16);
    private final Cloud whole = new Cloud();
    private final Cloud inside = new Cloud();
    private final Cloud outside = new Cloud();
    private final Direction direction = new Direction();
    private final Bits bits = new Bits();
    private final int turns;
    private Attempt best = new Attempt(texels);
    private Attempt spare = new Attempt(texels);
    private int bestError;

    public Bc7Encoder(TextureQuality quality) {
        this.turns = quality.ordinal() + 1;
    }

    @Override
    public void encode(int[] source, int count, long[] blocks) {
        for (int block = 0; block < count; block++) {
            texels.load(source, 16 * block);
            search();
            best.refine(turns);
            best.write(bits);
            blocks[2 * block] = bits.low();
            blocks[2 * block + 1] = bits.high();
        }
    }

    /** In mode 5, a third of the way between two 7-bit endpoints reaches every 8-bit value. */
    @Override
    public void constant(int colour, long[] block) {
        bits.reset(0, 0);
        bits.write(1 << 5, 8);
        for (int channel = 0; channel < 3; channel++) {
            int value = colour >> (8 * channel) & 255;
            int nearest = value >> 1;
            int miss = value - (nearest << 1 | nearest >> 6);
            bits.write(nearest | (nearest + miss) << 7, 14);
        }
        bits.write((colour >>> 24) * 0x101L, 16);
        bits.write(0x2AAAAAAB, 31);
        block[0] = bits.low();
        block[1] = bits.high();
    }

    private void search() {
        texels.measure(texels.all(), whole);
        bestError = Integer.MAX_VALUE;
        attempt(texels.opaque() ? Layout.ONE_OPAQUE : Layout.ONE, 0);
        if (bestError <= 2) {
            return;
        }
        int channel = 0;
        float least = Float.MAX_VALUE;
        for (int each = 0; each < (texels.opaque() ? 3 : 4); each++) {
            inside.setWithout(whole, each);
            float left = inside.scatter() - 0.95f * inside.along() + 0.05f * whole.scatter(each);
            if (left < least) {
                least = left;
                channel = each;
            }
        }
        if (least < bestError) {
            attempt(Layout.APART_FINE_ENDS, channel);
        }
        if (least < 2f * bestError && bestError > 30) {
            attempt(
                    2 * whole.scatter(channel) > whole.scatter() ? Layout.APART_FINE_CHANNEL : Layout.APART_FINE_REST,
                    channel);
        }
        whole.findAxis();
        int nearest = Shapes.nearest((int) direction.beyondMean(texels, whole));
        int partition = 0;
        least = Float.MAX_VALUE;
        for (; nearest != 0; nearest >>>= 6) {
            texels.split(Shapes.mask(2, nearest & 63, 0), inside, outside);
            float left = inside.scatter() + outside.scatter() - 0.97f * (inside.along() + outside.along());
            if (left < least) {
                least = left;
                partition = nearest & 63;
            }
        }
        attempt(texels.opaque() ? Layout.TWO_FINE_ENDS : Layout.TWO_WITH_ALPHA, partition);
        if (texels.opaque() && bestError > 16) {
            attempt(Layout.TWO_FINE_STEPS, partition);
        }
    }

    private void attempt(Layout layout, int shape) {
        int error = spare.fit(layout, shape, whole, bestError);
        if (error < bestError) {
            Attempt beaten = best;
            best = spare;
            spare = beaten;
            bestError = error;
        }
    }
}
