package dev.cloudbaker.pack.chart;

import dev.cloudbaker.pack.json.Named;
import java.util.List;

/**
 * One difficulty of a song: the content of a {@code charts/*.json} entry. Lists are in time order. Lanes run 0 to 3
 * from the left and rows 0 to 2 from the floor; modded charts go beyond both. {@code rotation} turns an object's lane
 * clockwise round the player, in degrees. A decorative object is drawn and never scored.
 *
 * @param metresPerSecond how fast objects approach
 * @param halfJumpSeconds an object appears this long before its time, and leaves as long after its end
 */
public record Chart(
        String characteristic,
        String difficulty,
        double metresPerSecond,
        double halfJumpSeconds,
        List<Note> notes,
        List<Bomb> bombs,
        List<Wall> walls) {

    /** Which hand cuts a note. */
    public enum Hand implements Named {
        LEFT,
        RIGHT
    }

    /** Which way a note is cut. */
    public enum Direction implements Named {
        UP,
        DOWN,
        LEFT,
        RIGHT,
        UP_LEFT,
        UP_RIGHT,
        DOWN_LEFT,
        DOWN_RIGHT,
        ANY
    }

    /** A target. {@code angle} turns its cut direction anticlockwise, in degrees. */
    public record Note(
            double seconds,
            float lane,
            float row,
            Hand hand,
            Direction direction,
            float angle,
            float rotation,
            boolean decorative) {}

    /** An obstacle the size of a note. */
    public record Bomb(double seconds, float lane, float row, float rotation, boolean decorative) {}

    /** An obstacle {@code width} lanes wide and {@code height} rows high that takes {@code duration} seconds to pass. */
    public record Wall(
            double seconds,
            double duration,
            float lane,
            float row,
            float width,
            float height,
            float rotation,
            boolean decorative) {}
}
