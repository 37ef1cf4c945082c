package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.optimise.lod.ErrorSearch.Level;
import dev.cloudbaker.pipeline.scene.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Brings a level to its target where simplifying cannot, as in a town of low-poly props, by leaving out what looks smallest. */
final class SmallPieces {
    /** About three degrees. At twice this, the corpus's city loses walls and not just windows and lamps. */
    private static final float MOST_PIXELS = 64;

    private SmallPieces() {}

    /** The level without the pieces that look smallest, down to {@code triangles}. */
    static Level dropped(List<ScreenPiece> pieces, Level level, long triangles) {
        List<Primitive.Level> shown = new ArrayList<>(level.shown());
        long left = level.triangles();
        float pixels = level.pixels();
        List<Integer> smallestFirst = IntStream.range(0, pieces.size())
                .filter(piece -> pieces.get(piece).pixelsAcross() <= MOST_PIXELS
                        && shown.get(piece).indices().length > 3)
                .boxed()
                .sorted(Comparator.comparingDouble(piece -> pieces.get(piece).pixelsAcross()))
                .toList();
        for (int next = 0; next < smallestFirst.size() && left > triangles; next++) {
            ScreenPiece piece = pieces.get(smallestFirst.get(next));
            Primitive.Level gone = piece.gone();
            left -= (long) piece.copies()
                    * (shown.set(smallestFirst.get(next), gone).indices().length / 3 - 1);
            pixels = Math.max(pixels, piece.pixelsAcross());
        }
        return Level.of(pieces, shown, pixels);
    }
}
