package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pipeline.image.Pixels;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One level of a baked mod beside its source. Views are drawn when first needed, so unused ones cost nothing. */
public final class PicturePair {
    /** A scene from outside, and from where a player sees it. */
    record Views(Renderings whole, Renderings player) {}

    private final Views source;
    private final Views baked;
    private @Nullable VisualDifference fromThePlayer;

    PicturePair(Views source, Views baked) {
        this.source = source;
        this.baked = baked;
    }

    /** The mean {@link VisualDifference} over the views of the whole mod, or over the player's if there are no others. */
    public double difference() {
        return source.whole().drawn().isEmpty()
                ? fromThePlayer().mean()
                : VisualDifference.between(source.whole().drawn(), baked.whole().drawn())
                        .mean();
    }

    /** The difference from the play area of an environment, or at arm's length from any other mod. */
    public VisualDifference fromThePlayer() {
        if (fromThePlayer == null) {
            fromThePlayer = VisualDifference.between(
                    source.player().drawn(), baked.player().drawn());
        }
        return fromThePlayer;
    }

    /** The first few of the views of the whole, {@code front}, {@code back} and {@code side}, if there are any. */
    public Map<String, Pixels> pictures(int most) {
        return baked.whole().pictures(most);
    }

    /** The first few of the player's views, whose names start with {@code player-}. */
    public Map<String, Pixels> playerPictures(int most) {
        return baked.player().pictures(most);
    }
}
