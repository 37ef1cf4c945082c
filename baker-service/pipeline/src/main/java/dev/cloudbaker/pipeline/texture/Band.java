package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.image.Pixels;
import java.util.ArrayList;
import java.util.List;

/**
 * Some rows of one level's blocks: the unit of work for a thread.
 *
 * @param blocks the whole level's output, of which this band writes its own rows
 */
record Band(Pixels level, UsedArea used, Encoding encoding, int firstRow, int rowCount, byte[] blocks) {
    /** Enough to find repeated blocks and to pay for a native call; few enough to keep all cores busy to the end. */
    private static final int BLOCKS = 2048;

    /** All that decides the bits of a block, apart from its texels. */
    record Encoding(TextureFormat format, TextureQuality quality, boolean srgb) {}

    static List<Band> split(Pixels level, UsedArea used, Encoding encoding, byte[] blocks) {
        int side = encoding.format().blockSide();
        int rows = (level.height() + side - 1) / side;
        int step = Math.max(1, BLOCKS * side / level.width());
        List<Band> bands = new ArrayList<>();
        for (int row = 0; row < rows; row += step) {
            bands.add(new Band(level, used, encoding, row, Math.min(step, rows - row), blocks));
        }
        return bands;
    }

    int side() {
        return encoding.format().blockSide();
    }

    int columns() {
        return (level.width() + side() - 1) / side();
    }

    int blockCount() {
        return columns() * rowCount;
    }
}
