package dev.cloudbaker.benchmarks;

import dev.cloudbaker.pipeline.image.Pixels;
import java.util.List;
import java.util.SplittableRandom;

/** Any number of distinct opaque textures, as hard to encode as real ones because they are cut from real ones. */
final class Collage {
    private static final int LARGEST_TILE = 256;

    private Collage() {}

    /** A square whose side is a power of two, from sources of over 256 pixels a side. */
    static Pixels of(List<Pixels> sources, int side, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int tile = Math.min(side, LARGEST_TILE);
        Pixels collage = Pixels.blank(side, side);
        for (int top = 0; top < side; top += tile) {
            for (int left = 0; left < side; left += tile) {
                Pixels source = sources.get(random.nextInt(sources.size()));
                int corner =
                        random.nextInt(source.height() - tile) * source.width() + random.nextInt(source.width() - tile);
                for (int y = 0; y < tile; y++) {
                    System.arraycopy(
                            source.rgba(),
                            4 * (corner + y * source.width()),
                            collage.rgba(),
                            4 * ((top + y) * side + left),
                            4 * tile);
                }
            }
        }
        for (int at = 3; at < collage.rgba().length; at += 4) {
            collage.rgba()[at] = (byte) 255;
        }
        return collage;
    }
}
