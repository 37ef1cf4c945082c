package dev.cloudbaker.benchmarks;

import dev.cloudbaker.pipeline.image.Pixels;
import java.util.List;
import java.util.SplittableRandom;

/** Any number of distinct opaque textures, as hard to encode as real ones because they are cut from real ones. */
final class Collage {
    private static final int TILE = 256;

    private Collage() {}

    /** A square whose side is a multiple of 256, from sources that are larger than that. */
    static Pixels of(List<Pixels> sources, int side, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Pixels collage = Pixels.blank(side, side);
        for (int top = 0; top < side; top += TILE) {
            for (int left = 0; left < side; left += TILE) {
                Pixels source = sources.get(random.nextInt(sources.size()));
                int corner =
                        random.nextInt(source.height() - TILE) * source.width() + random.nextInt(source.width() - TILE);
                for (int y = 0; y < TILE; y++) {
                    System.arraycopy(
                            source.rgba(),
                            4 * (corner + y * source.width()),
                            collage.rgba(),
                            4 * ((top + y) * side + left),
                            4 * TILE);
                }
            }
        }
        for (int at = 3; at < collage.rgba().length; at += 4) {
            collage.rgba()[at] = (byte) 255;
        }
        return collage;
    }
}
