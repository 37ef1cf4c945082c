package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pipeline.scene.Sampler;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The part of an image that triangles sample, as a grid of cells that errs towards used. */
final class UsedArea {
    /** Texels, at each level, that bilinear and anisotropic taps may reach beyond a triangle. */
    private static final int MARGIN = 4;

    private static final int CELL_TEXELS = 4;
    private static final int MOST_CELLS_A_SIDE = 512;

    /** Above this share, skipping saves little, and a cache entry that outlives edits to the mesh is worth more. */
    private static final double NEARLY_ALL = 0.85;

    /** Triangles that cover the image this many times over are not worth following further. */
    private static final int MOST_OVERDRAW = 64;

    private final int columns;
    private final BitSet[] rows;
    private final Sampler sampler;
    private long cellsVisited;

    private UsedArea(int columns, int rowCount, Sampler sampler) {
        this.columns = columns;
        this.rows = new BitSet[rowCount];
        this.sampler = sampler;
        Arrays.setAll(rows, row -> new BitSet(columns));
    }

    /** All that decides an area. The images of one material mostly have equal ones. */
    record Mapping(int columns, int rows, Sampler sampler, List<UvTriangles> usage) {
        static Mapping of(TextureJob job) {
            return new Mapping(cells(job.image().width()), cells(job.image().height()), job.sampler(), job.usage());
        }
    }

    static UsedArea of(Mapping mapping) {
        UsedArea area = new UsedArea(mapping.columns(), mapping.rows(), mapping.sampler());
        boolean followed = !mapping.usage().isEmpty()
                && mapping.usage().stream().distinct().allMatch(area::mark);
        return followed && area.share() < NEARLY_ALL ? area : all();
    }

    static UsedArea all() {
        UsedArea all = new UsedArea(1, 1, Sampler.DEFAULT);
        all.rows[0].set(0);
        return all;
    }

    /** Which blocks, in one row of a level's blocks, a sampler can read. */
    BitSet blocksInRow(int blockRow, int blockSide, int levelWidth, int levelHeight) {
        BitSet cells = new BitSet(columns);
        int lastRow = lastCell(blockRow, blockSide, levelHeight, rows.length);
        for (int row = firstCell(blockRow, blockSide, levelHeight, rows.length); row <= lastRow; row++) {
            cells.or(rows[sampler.wrapT().texel(row, rows.length)]);
        }
        BitSet blocks = new BitSet();
        for (int block = 0; block * blockSide < levelWidth; block++) {
            int last = lastCell(block, blockSide, levelWidth, columns);
            int cell = firstCell(block, blockSide, levelWidth, columns);
            while (cell <= last && !cells.get(sampler.wrapS().texel(cell, columns))) {
                cell++;
            }
            blocks.set(block, cell <= last);
        }
        return blocks;
    }

    /** A hash that is equal only for equal areas. */
    String contentKey() {
        int rowBytes = (columns + 7) / 8;
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + rows.length * rowBytes);
        bytes.putInt(0, columns);
        for (int row = 0; row < rows.length; row++) {
            bytes.put(Integer.BYTES + row * rowBytes, rows[row].toByteArray());
        }
        return Digests.sha256(bytes);
    }

    /** The share of cells that are used or next to one that is. */
    private double share() {
        long used = 0;
        for (int row = 0; row < rows.length; row++) {
            used += blocksInRow(row, CELL_TEXELS, columns * CELL_TEXELS, rows.length * CELL_TEXELS)
                    .cardinality();
        }
        return (double) used / columns / rows.length;
    }

    /** Returns false if it gave up, on triangles that tile or overlap too much. */
    private boolean mark(UvTriangles triangles) {
        double[] x = new double[3];
        double[] y = new double[3];
        int[] indices = triangles.indices();
        for (int first = 0; first + 2 < indices.length; first += 3) {
            for (int corner = 0; corner < 3; corner++) {
                x[corner] = (double) triangles.uvs()[2 * indices[first + corner]] * columns;
                y[corner] = (double) triangles.uvs()[2 * indices[first + corner] + 1] * rows.length;
            }
            if (!markTriangle(x, y)) {
                return false;
            }
        }
        return true;
    }

    private boolean markTriangle(double[] x, double[] y) {
        double left = Math.min(x[0], Math.min(x[1], x[2]));
        double right = Math.max(x[0], Math.max(x[1], x[2]));
        double top = Math.min(y[0], Math.min(y[1], y[2]));
        double bottom = Math.max(y[0], Math.max(y[1], y[2]));
        boolean countable = Math.abs(left) + Math.abs(right) + Math.abs(top) + Math.abs(bottom) < 1e9;
        if (!countable) {
            return false;
        }
        boolean small = right - left < 4;
        // A few cells come free with each triangle, so that a dense mesh is not mistaken for overdraw.
        cellsVisited -= 16;
        for (int row = (int) Math.floor(top); row <= bottom; row++) {
            int from = (int) Math.floor(small ? left : reach(x, y, row, -1));
            int to = (int) Math.floor(small ? right : reach(x, y, row, 1));
            cellsVisited += Math.max(1, to - from + 1);
            if (cellsVisited > (long) MOST_OVERDRAW * columns * rows.length) {
                return false;
            }
            BitSet cells = rows[sampler.wrapT().texel(row, rows.length)];
            for (int cell = from; cell <= to; cell++) {
                cells.set(sampler.wrapS().texel(cell, columns));
            }
        }
        return true;
    }

    /** The furthest that a triangle goes to the left (-1) or right (1) within a row of cells. */
    private static double reach(double[] x, double[] y, int row, int direction) {
        double furthest = Double.NEGATIVE_INFINITY;
        for (int from = 0, to = 2; from < 3; to = from++) {
            if (y[from] >= row && y[from] <= row + 1) {
                furthest = Math.max(furthest, direction * x[from]);
            }
            for (int edge = row; edge <= row + 1; edge++) {
                if ((y[from] < edge) != (y[to] < edge)) {
                    double crossing = x[from] + (x[to] - x[from]) * (edge - y[from]) / (y[to] - y[from]);
                    furthest = Math.max(furthest, direction * crossing);
                }
            }
        }
        return direction * furthest;
    }

    private static int cells(int texels) {
        return Math.min(MOST_CELLS_A_SIDE, (texels + CELL_TEXELS - 1) / CELL_TEXELS);
    }

    private static int firstCell(int block, int blockSide, int texels, int cells) {
        return Math.floorDiv((block * blockSide - MARGIN) * cells, texels);
    }

    private static int lastCell(int block, int blockSide, int texels, int cells) {
        return (((block + 1) * blockSide + MARGIN) * cells - 1) / texels;
    }
}
