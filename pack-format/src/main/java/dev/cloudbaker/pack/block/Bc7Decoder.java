package dev.cloudbaker.pack.block;

import java.util.Arrays;

/** Decodes BC7 blocks, exactly as a GPU does. */
public final class Bc7Decoder implements TexelDecoder {
    private final Bits bits = new Bits();
    private final int[] endpoints = new int[6 * 4];
    private final int[] weights = new int[16];
    private final int[] secondWeights = new int[16];

    @Override
    public void decode(long low, long high, int[] texels) {
        int number = Long.numberOfTrailingZeros(low);
        if (number > 7) {
            Arrays.fill(texels, 0);
            return;
        }
        Bc7Mode mode = Bc7Mode.of(number);
        bits.reset(low, high);
        bits.seek(number + 1);
        int partition = bits.read(mode.partitionBits());
        int rotation = bits.read(mode.secondIndexBits() > 0 ? 2 : 0);
        boolean swapped = bits.read(number == 4 ? 1 : 0) == 1;
        readEndpoints(mode);
        readWeights(mode.subsets(), partition, mode.indexBits(), weights);
        int[] second = weights;
        if (mode.secondIndexBits() > 0) {
            second = secondWeights;
            readWeights(1, 0, mode.secondIndexBits(), second);
        }
        int[] colourWeights = swapped ? second : weights;
        int[] alphaWeights = swapped ? weights : second;
        for (int texel = 0; texel < 16; texel++) {
            int from = 8 * Bc7Partitions.subset(mode.subsets(), partition, texel);
            int colour = 0;
            for (int channel = 0; channel < 4; channel++) {
                int weight = channel < 3 ? colourWeights[texel] : alphaWeights[texel];
                int value =
                        (endpoints[from + channel] * (64 - weight) + endpoints[from + 4 + channel] * weight + 32) >> 6;
                colour |= value << (8 * rotate(channel, rotation));
            }
            texels[texel] = colour;
        }
    }

    private static int rotate(int channel, int rotation) {
        if (rotation == 0) {
            return channel;
        }
        return channel == 3 ? rotation - 1 : channel == rotation - 1 ? 3 : channel;
    }

    private void readEndpoints(Bc7Mode mode) {
        int count = 2 * mode.subsets();
        for (int channel = 0; channel < 4; channel++) {
            for (int end = 0; end < count; end++) {
                endpoints[4 * end + channel] = bits.read(channel < 3 ? mode.colourBits() : mode.alphaBits());
            }
        }
        int extra = Math.min(1, mode.parityBits());
        int parity = 0;
        for (int end = 0; end < count; end++) {
            if (mode.parityBits() == 2 || end % 2 == 0) {
                parity = bits.read(extra);
            }
            for (int channel = 0; channel < 4; channel++) {
                int width = channel < 3 ? mode.colourBits() : mode.alphaBits();
                int at = 4 * end + channel;
                endpoints[at] = width == 0 ? 255 : Bc7Mode.expand(endpoints[at] << extra | parity, width + extra);
            }
        }
    }

    private void readWeights(int subsets, int partition, int width, int[] into) {
        int anchors = 0;
        for (int subset = 0; subset < subsets; subset++) {
            anchors |= 1 << Bc7Partitions.anchor(subsets, partition, subset);
        }
        for (int texel = 0; texel < 16; texel++) {
            into[texel] = Bc7Mode.weight(bits.read(width - (anchors >> texel & 1)), width);
        }
    }
}
