package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.ktx.BlockDecoder;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.image.Pixels;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Estimates how much ASTC 8x8 would spoil a texture, by encoding a sample of the blocks that triangles use. */
public final class CoarseLoss {
    private static final TextureFormat FORMAT = TextureFormat.ASTC_8X8;
    private static final int SIDE = 8;

    /** Smaller mips are seen from so far off that little of the screen shows them. */
    private static final int LEVELS = 3;

    /** For each level, so many blocks are taken evenly, and so many again for their contrast. */
    private static final int SAMPLES = 256;

    /** A root mean square error, of 255, that does not show: 44 dB, a little better than 6x6 is on the corpus. */
    private static final double UNSEEN_OVERALL = 1.6;

    /** The same for the worst block, so that an eye or a line of lettering is not lost in a plain image's mean. */
    private static final double UNSEEN_IN_A_BLOCK = 6;

    private record Block(int x, int y, long contrast) {}

    private CoarseLoss() {}

    /** Up to 1 where the loss does not show. */
    public static double of(TextureJob job, TextureSize size) {
        UsedArea used = UsedArea.of(UsedArea.Mapping.of(job));
        double loss = 0;
        List<Pixels> chain = new MipChains(job).chain(size.width(), size.height());
        for (Pixels level : chain.subList(0, Math.min(LEVELS, chain.size()))) {
            List<Block> blocks = usedBlocks(level, used);
            int count = Math.min(SAMPLES, blocks.size());
            List<Block> even = IntStream.range(0, count)
                    .mapToObj(sample -> blocks.get((int) ((long) sample * blocks.size() / count)))
                    .toList();
            List<Block> busiest = blocks.stream()
                    .sorted(Comparator.comparingLong(Block::contrast).reversed())
                    .limit(count)
                    .toList();
            DoubleSummaryStatistics overall = squaredErrors(level, even, job.role());
            double worst = Math.max(
                    overall.getMax(), squaredErrors(level, busiest, job.role()).getMax());
            loss = Math.max(
                    loss,
                    Math.max(Math.sqrt(overall.getAverage()) / UNSEEN_OVERALL, Math.sqrt(worst) / UNSEEN_IN_A_BLOCK));
        }
        return loss;
    }

    private static List<Block> usedBlocks(Pixels level, UsedArea used) {
        List<Block> blocks = new ArrayList<>();
        for (int row = 0; row * SIDE < level.height(); row++) {
            int y = row * SIDE;
            used.blocksInRow(row, SIDE, level.width(), level.height()).stream()
                    .forEach(column -> blocks.add(new Block(column * SIDE, y, contrast(level, column * SIDE, y))));
        }
        return blocks.isEmpty() ? List.of(new Block(0, 0, 0)) : blocks;
    }

    /** The squared differences between neighbours along both diagonals. */
    private static long contrast(Pixels level, int left, int top) {
        long sum = 0;
        for (int y = top + 1; y < Math.min(top + SIDE, level.height()); y++) {
            for (int x = left + 1; x < Math.min(left + SIDE, level.width()); x++) {
                for (int channel = 0; channel < 4; channel++) {
                    int falling = level.get(x, y, channel) - level.get(x - 1, y - 1, channel);
                    int rising = level.get(x - 1, y, channel) - level.get(x, y - 1, channel);
                    sum += (long) falling * falling + (long) rising * rising;
                }
            }
        }
        return sum;
    }

    /** Each block's mean squared error, in its colour or its alpha, whichever is worse. */
    private static DoubleSummaryStatistics squaredErrors(Pixels level, List<Block> blocks, ImageRole role) {
        Pixels column = Pixels.blank(SIDE, SIDE * blocks.size());
        for (int texel = 0; texel < SIDE * column.height(); texel++) {
            Block block = blocks.get(texel / (SIDE * SIDE));
            int x = Math.min(level.width() - 1, block.x() + texel % SIDE);
            int y = Math.min(level.height() - 1, block.y() + texel / SIDE % SIDE);
            System.arraycopy(level.rgba(), 4 * (y * level.width() + x), column.rgba(), 4 * texel, 4);
        }
        byte[] decoded = new byte[column.rgba().length];
        ByteBuffer encoded = ByteBuffer.wrap(TextureBaker.encode(column, role, FORMAT, TextureQuality.NORMAL));
        BlockDecoder.decode(FORMAT, SIDE, column.height(), encoded, ByteBuffer.wrap(decoded));
        double[] colour = new double[blocks.size()];
        double[] alpha = new double[blocks.size()];
        for (int at = 0; at < decoded.length; at++) {
            int error = Byte.toUnsignedInt(decoded[at]) - Byte.toUnsignedInt(column.rgba()[at]);
            (at % 4 == 3 ? alpha : colour)[at / (4 * SIDE * SIDE)] += error * error;
        }
        return IntStream.range(0, blocks.size())
                .mapToDouble(block -> Math.max(colour[block] / 3, alpha[block]) / (SIDE * SIDE))
                .summaryStatistics();
    }
}
