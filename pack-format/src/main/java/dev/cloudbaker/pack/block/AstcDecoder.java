package dev.cloudbaker.pack.block;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes square low-dynamic-range ASTC blocks to the nearest 8-bit values, which is exact for sRGB. A block that breaks
 * the format is magenta, as on a GPU.
 */
public final class AstcDecoder implements TexelDecoder {
    private static final int MAGENTA = 0xFFFF00FF;
    private static final int MOST_VALUES = 18;

    private record Layout(AstcMode mode, AstcGrid grid, int[] weightOfSymbol) {}

    private final int side;
    private final @Nullable Layout[] layouts = new Layout[AstcMode.CODES];
    private final Bits bits = new Bits();
    private final int[] symbols = new int[64];
    private final int[] points = new int[80];
    private final int[] formats = new int[4];
    private final int[] endpoints = new int[4 * 8];
    private final int[] partitionOf;
    private final int[][] weights;

    public AstcDecoder(int blockSide) {
        this.side = blockSide;
        this.partitionOf = new int[side * side];
        this.weights = new int[2][side * side];
    }

    @Override
    public void decode(long low, long high, int[] texels) {
        if ((low & 0x3FF) == (AstcMode.CONSTANT_BLOCK & 0x3FF)) {
            int colour = 0;
            for (int channel = 0; channel < 4; channel++) {
                colour |= ((int) (high >>> (16 * channel + 8)) & 0xFF) << (8 * channel);
            }
            Arrays.fill(texels, colour);
            return;
        }
        bits.reset(low, high);
        Layout layout = layout(bits.read(11));
        int partitions = bits.read(2) + 1;
        if (layout == null || partitions * layout.mode.planes() == 8) {
            Arrays.fill(texels, MAGENTA);
            return;
        }
        if (partitions > 1) {
            AstcPartitions.assign(bits.read(10), partitions, side, partitionOf);
        } else {
            Arrays.fill(partitionOf, 0);
        }
        int endpointBits = layout.mode.endpointBits(partitions) - readFormats(layout.mode, partitions);
        if (!readEndpoints(partitions, endpointBits)) {
            Arrays.fill(texels, MAGENTA);
            return;
        }
        int ownChannel = layout.mode.planes() == 2 ? readAt(endpointStart(partitions) + endpointBits, 2) : -1;
        readWeights(layout);
        interpolate(ownChannel, texels);
    }

    private @Nullable Layout layout(int code) {
        AstcMode mode = layouts[code] == null ? AstcMode.of(code, side) : null;
        if (mode != null) {
            int[] weightOfSymbol = new int[mode.range().size()];
            Arrays.setAll(weightOfSymbol, mode.range()::weight);
            layouts[code] = new Layout(mode, new AstcGrid(side, mode.columns(), mode.rows()), weightOfSymbol);
        }
        return layouts[code];
    }

    /** Returns the bits that partitions of different formats take, just below the weights. */
    private int readFormats(AstcMode mode, int partitions) {
        int kind = partitions == 1 ? 0 : bits.read(2);
        int field = bits.read(4);
        if (kind == 0) {
            Arrays.fill(formats, field);
            return 0;
        }
        int extra = 3 * partitions - 4;
        field |= readAt(128 - mode.weightBits() - extra, extra) << 4;
        for (int partition = 0; partition < partitions; partition++) {
            int group = kind - 1 + (field >> partition & 1);
            formats[partition] = group << 2 | (field >> (partitions + 2 * partition) & 3);
        }
        return extra;
    }

    private boolean readEndpoints(int partitions, int availableBits) {
        int count = 0;
        for (int partition = 0; partition < partitions; partition++) {
            count += AstcEndpoints.valueCount(formats[partition]);
        }
        int index = AstcRange.finestForEndpoints(count, availableBits);
        if (count > MOST_VALUES || index < 0) {
            return false;
        }
        AstcRange range = AstcRange.all().get(index);
        bits.seek(endpointStart(partitions));
        range.read(bits, symbols, count);
        for (int i = 0; i < count; i++) {
            symbols[i] = range.endpoint(symbols[i]);
        }
        for (int partition = 0, from = 0; partition < partitions; partition++) {
            if (!AstcEndpoints.decode(formats[partition], symbols, from, endpoints, 8 * partition)) {
                return false;
            }
            from += AstcEndpoints.valueCount(formats[partition]);
        }
        return true;
    }

    private void readWeights(Layout layout) {
        AstcMode mode = layout.mode;
        bits.reverse();
        mode.range().read(bits, symbols, mode.weightCount());
        for (int plane = 0; plane < mode.planes(); plane++) {
            for (int point = 0; point < mode.columns() * mode.rows(); point++) {
                points[point] = layout.weightOfSymbol[symbols[point * mode.planes() + plane]];
            }
            layout.grid.spread(points, weights[plane]);
        }
    }

    private void interpolate(int ownChannel, int[] texels) {
        Arrays.fill(texels, 0);
        for (int channel = 0; channel < 4; channel++) {
            int[] plane = weights[channel == ownChannel ? 1 : 0];
            for (int texel = 0; texel < plane.length; texel++) {
                int from = 8 * partitionOf[texel] + channel;
                int value = endpoints[from] * (64 - plane[texel]) + endpoints[from + 4] * plane[texel];
                texels[texel] |= (value + 32) >> 6 << (8 * channel);
            }
        }
    }

    private int readAt(int position, int count) {
        bits.seek(position);
        return bits.read(count);
    }

    private static int endpointStart(int partitions) {
        return partitions == 1 ? 17 : 29;
    }
}
