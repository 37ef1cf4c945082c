package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pack.chart.Chart;
import dev.cloudbaker.pack.chart.Rgb;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.ShowLink;
import dev.cloudbaker.pipeline.scene.Vertices;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Paints what is on the hands' channels as the clients do, in a chart's default colours. A skin shows its left hand. */
final class HandColours {
    /** A lit surface's base colour changes by this many times its emission. */
    private static final float GLOW_GAIN = 4;

    private final Vertices vertices;
    private final Show show;

    private HandColours(Vertices vertices, Show show) {
        this.vertices = vertices;
        this.show = show;
    }

    /** Null if there is nothing to paint. */
    static @Nullable HandColours of(Vertices vertices, Show show) {
        return vertices.has(Attribute._CHANNEL) && show.channels().stream().anyMatch(name -> colourOf(name) != null)
                ? new HandColours(vertices, show)
                : null;
    }

    /** Changes a fragment's base colour and its emission, which is null for an unlit surface. */
    void paint(Fragment fragment, Vector3f base, @Nullable Vector3f emission) {
        int channel = ShowLink.CHANNEL.of(vertices, fragment.firstVertex());
        if (channel < 1 || channel > show.channels().size()) {
            return;
        }
        Rgb hand = colourOf(show.channels().get(channel - 1));
        if (hand == null) {
            return;
        }
        float share = emission == null || ShowLink.responseOf(vertices, fragment.firstVertex()) != Show.Response.GLOW
                ? 1
                : Math.min(1, GLOW_GAIN * brightness(emission));
        float taken = share * brightness(base);
        base.mul(1 - share).add(taken * hand.red(), taken * hand.green(), taken * hand.blue());
        if (emission != null) {
            float glow = brightness(emission);
            emission.set(hand.red(), hand.green(), hand.blue()).mul(glow);
        }
    }

    private static float brightness(Vector3f colour) {
        return Math.min(1, Math.max(colour.x, Math.max(colour.y, colour.z)));
    }

    private static @Nullable Rgb colourOf(String channel) {
        return switch (channel) {
            case Show.HAND, Show.LEFT_HAND -> Chart.Colours.DEFAULT.left();
            case Show.RIGHT_HAND -> Chart.Colours.DEFAULT.right();
            default -> null;
        };
    }
}
