package dev.cloudbaker.pack.block;

/** Spreads a grid of weights over a block's texels, with ASTC's own rounding. */
public final class AstcGrid {
    private final int columns;
    private final int rows;

    /** For each texel: the grid point above and left of it, then the sixteenths of that point and the three next. */
    private final int[] taps;

    public AstcGrid(int blockSide, int columns, int rows) {
        this.columns = columns;
        this.rows = rows;
        this.taps = new int[5 * blockSide * blockSide];
        int at = 0;
        for (int y = 0; y < blockSide; y++) {
            for (int x = 0; x < blockSide; x++) {
                int across = position(x, blockSide, columns);
                int down = position(y, blockSide, rows);
                int both = ((across & 15) * (down & 15) + 8) >> 4;
                taps[at++] = (down >> 4) * columns + (across >> 4);
                taps[at++] = 16 - (across & 15) - (down & 15) + both;
                taps[at++] = (across & 15) - both;
                taps[at++] = (down & 15) - both;
                taps[at++] = both;
            }
        }
    }

    /** Where a texel lies along a row of grid points, in sixteenths of their spacing. */
    public static int position(int texel, int blockSide, int points) {
        return ((1024 + blockSide / 2) / (blockSide - 1) * texel * (points - 1) + 32) >> 6;
    }

    /** The length that {@link #spread} needs of its input, which it reads past the grid with a share of zero. */
    public int paddedSize() {
        return columns * (rows + 1) + 1;
    }

    /** Turns weights at the grid's points into weights at the texels. */
    public void spread(int[] points, int[] texels) {
        for (int at = 0, texel = 0; at < taps.length; at += 5, texel++) {
            int point = taps[at];
            int above = points[point] * taps[at + 1] + points[point + 1] * taps[at + 2];
            int below = points[point + columns] * taps[at + 3] + points[point + columns + 1] * taps[at + 4];
            texels[texel] = (above + below + 8) >> 4;
        }
    }
}
