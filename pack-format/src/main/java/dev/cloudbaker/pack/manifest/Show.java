package dev.cloudbaker.pack.manifest;

import java.util.List;

/**
 * What changes in a mod's look during a song. A vertex's {@code _CHANNEL} attribute says which channel, which colour
 * animation and which scroll it has, each counted from 1, with 0 for none. The channel's number also holds the
 * {@link Response} of the vertex.
 *
 * @param channels the names of the groups whose colour and brightness the game sets
 * @param replacesTrack whether the game leaves its own track out
 */
public record Show(List<String> channels, List<ColourAnimation> colours, List<Scroll> scrolls, boolean replacesTrack) {
    public static final Show NONE = new Show(List.of(), List.of(), List.of(), false);

    /** The most of each list. With the row for none, a client's table is 2 KiB of uniforms. */
    public static final int MOST = 31;

    /** The channel of a skin's parts that take the colour of the hand that they belong to. */
    public static final String HAND = "hand";

    /** The channels that hold each hand's colour throughout a song. */
    public static final String LEFT_HAND = "left-hand";

    public static final String RIGHT_HAND = "right-hand";

    public Show {
        if (Math.max(channels.size(), Math.max(colours.size(), scrolls.size())) > MOST) {
            throw new IllegalArgumentException("a show has at most " + MOST + " of each thing");
        }
    }

    /** How a lit surface follows its channel. A vertex adds {@code MOST + 1} times the ordinal to its channel's number. */
    public enum Response {
        /** It changes only where it glows. */
        GLOW,
        /** All of its base colour changes. */
        PAINT,
        /** All of its base colour changes, and it gives off the channel's light. */
        LAMP
    }

    /**
     * The gains on the base colour, with its alpha, and on the emission of what had one material in the source. The calm
     * ones take their place under the calm setting.
     */
    public record ColourAnimation(String name, Keys baseColour, Keys emissive, Keys calmBaseColour, Keys calmEmissive) {
        /** When calm, it holds its means. Its first keys would not do, as a pulse often starts dark. */
        public ColourAnimation(String name, Keys baseColour, Keys emissive) {
            this(name, baseColour, emissive, baseColour.mean(), emissive.mean());
        }
    }

    /**
     * What is added to the UVs of what had one material in the source.
     *
     * @param maps a bit for each texture that moves: base colour, metallic-roughness, normal, occlusion and emissive
     * @param offset U and V, and two zeros
     */
    public record Scroll(String name, int maps, Keys offset) {}
}
