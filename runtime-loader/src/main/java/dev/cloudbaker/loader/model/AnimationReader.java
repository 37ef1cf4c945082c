package dev.cloudbaker.loader.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.profile.ModType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses which of a file's animations play, and reads only those. */
final class AnimationReader {
    private static final List<Pattern> FAVOURITES = Stream.of("danc", "cheer", "^idle$", "idle", "")
            .map(name -> Pattern.compile(name, Pattern.CASE_INSENSITIVE))
            .toList();

    private AnimationReader() {}

    /** An avatar plays one animation. Anything else plays all that do not fight over a node. */
    static List<Track> read(Glb glb, ModType type) {
        List<JsonNode> animations = new ArrayList<>();
        glb.json().path("animations").forEach(animations::add);
        animations.sort(Comparator.comparingInt(AnimationReader::rank));
        List<Track> tracks = new ArrayList<>();
        Set<JsonNode> taken = new HashSet<>();
        for (JsonNode animation : animations) {
            List<JsonNode> targets = animation.path("channels").findValues("target");
            if ((tracks.isEmpty() || type != ModType.AVATAR) && targets.stream().noneMatch(taken::contains)) {
                taken.addAll(targets);
                tracks.addAll(tracksOf(glb, animation));
            }
        }
        return tracks;
    }

    private static int rank(JsonNode animation) {
        String name = animation.path("name").asText();
        return (int) FAVOURITES.stream()
                .takeWhile(favourite -> !favourite.matcher(name).find())
                .count();
    }

    private static List<Track> tracksOf(Glb glb, JsonNode animation) {
        float period = 0;
        for (JsonNode sampler : animation.path("samplers")) {
            Accessor times = glb.accessor(sampler.required("input").asInt());
            period = Math.max(period, times.get(times.count() - 1, 0));
        }
        List<Track> tracks = new ArrayList<>();
        for (JsonNode channel : animation.path("channels")) {
            JsonNode sampler = animation
                    .required("samplers")
                    .required(channel.required("sampler").asInt());
            JsonNode target = channel.required("target");
            tracks.add(new Track(
                    target.required("node").asInt(),
                    Track.Property.valueOf(target.required("path").asText().toUpperCase(Locale.ROOT)),
                    Track.Interpolation.valueOf(sampler.path("interpolation").asText("LINEAR")),
                    glb.accessor(sampler.required("input").asInt()).floats(),
                    glb.accessor(sampler.required("output").asInt()).floats(),
                    period));
        }
        return tracks;
    }
}
