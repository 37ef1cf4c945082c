package dev.cloudbaker.loader.stage;

import dev.cloudbaker.loader.render.DrawList;
import dev.cloudbaker.pack.chart.Chart;
import dev.cloudbaker.pack.chart.LightShow;
import dev.cloudbaker.pack.chart.Rgb;
import dev.cloudbaker.pack.manifest.Keys;
import dev.cloudbaker.pack.manifest.Show;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the colours of channels and the animations of materials at the start of each frame's table, so that a draw
 * finds its mod's at a fixed place. Each row has a channel, a gain on base colour, a gain on emission and a scroll.
 */
final class ShowTable {
    private static final int TEXELS_PER_ROW = 4;

    // The fourth number of a channel, as show.glsl reads it.
    private static final float AS_MADE = 0;
    private static final float DRIVEN = 1;
    private static final float OF_THE_MEMBER = 2;

    private static final Keys STILL = new Keys(new float[1], new float[4]);
    private static final Show.ColourAnimation STEADY = new Show.ColourAnimation("", Keys.ONES, Keys.ONES);

    /** Where a channel's colour comes from while the game leaves it alone. */
    private record Source(
            Channel channel,
            LightShow.@Nullable Cues cues,
            LightShow.@Nullable Cues calmCues,
            @Nullable Rgb steady,
            float otherwise) {}

    private record Row(Source source, Show.ColourAnimation colours, Keys offset, int maps) {}

    private final Chart chart;
    private final Map<String, Channel> channels = new TreeMap<>();
    private final IdentityHashMap<LoadedMod, Integer> starts = new IdentityHashMap<>();
    private final List<Row> rows = new ArrayList<>();
    private final float[] values = new float[4];
    private boolean calm;

    ShowTable(List<LoadedMod> mods, Chart chart) {
        this.chart = chart;
        for (LoadedMod mod : mods) {
            Show show = mod.index().show();
            starts.put(mod, texels());
            int longest = Math.max(
                    show.channels().size(),
                    Math.max(show.colours().size(), show.scrolls().size()));
            // The first row is for vertices that have none of a kind.
            for (int i = -1; longest > 0 && i < longest; i++) {
                Show.ColourAnimation colours = at(show.colours(), i);
                Show.Scroll scroll = at(show.scrolls(), i);
                rows.add(new Row(
                        source(at(show.channels(), i)),
                        colours == null ? STEADY : colours,
                        scroll == null ? STILL : scroll.offset(),
                        scroll == null ? 0 : scroll.maps()));
            }
        }
    }

    /** By name. Mods that use one name share the channel. */
    Map<String, Channel> channels() {
        return Collections.unmodifiableMap(channels);
    }

    int texels() {
        return rows.size() * TEXELS_PER_ROW;
    }

    /** The texel at which a mod's rows start. */
    int startOf(@Nullable LoadedMod mod) {
        return starts.getOrDefault(mod, 0);
    }

    void setCalm(boolean wanted) {
        calm = wanted;
    }

    /** The list's table must be empty. */
    void write(DrawList list, double seconds) {
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            write(list, row.source, seconds);
            (calm ? row.colours.calmBaseColour() : row.colours.baseColour()).sample(seconds, values);
            list.put(values[0], values[1], values[2], values[3]);
            (calm ? row.colours.calmEmissive() : row.colours.emissive()).sample(seconds, values);
            list.put(values[0], values[1], values[2], values[3]);
            row.offset.sample(seconds, values);
            list.put(values[0], values[1], row.maps, 0);
        }
    }

    private void write(DrawList list, Source source, double seconds) {
        float[] held = source.channel.held();
        LightShow.Cues cues = calm ? source.calmCues : source.cues;
        if (held != null) {
            list.put(held[0], held[1], held[2], DRIVEN);
        } else if (cues != null) {
            chart.lights().colourAt(cues, seconds, values);
            list.put(values[0], values[1], values[2], DRIVEN);
        } else if (source.steady != null) {
            list.put(source.steady.red(), source.steady.green(), source.steady.blue(), DRIVEN);
        } else {
            list.put(0, 0, 0, source.otherwise);
        }
    }

    private Source source(@Nullable String name) {
        if (name == null) {
            return new Source(new Channel(), null, null, null, AS_MADE);
        }
        return new Source(
                channels.computeIfAbsent(name, key -> new Channel()),
                chart.lights().cues().get(name),
                chart.lights().calmCues().get(name),
                name.equals(Show.LEFT_HAND)
                        ? chart.colours().left()
                        : name.equals(Show.RIGHT_HAND) ? chart.colours().right() : null,
                name.equals(Show.HAND) ? OF_THE_MEMBER : AS_MADE);
    }

    private static <T> @Nullable T at(List<T> list, int index) {
        return index >= 0 && index < list.size() ? list.get(index) : null;
    }
}
