package dev.cloudbaker.pipeline.scene;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rule for which clips loop during a song. Nodes and materials both follow it. */
public final class LoopingClips {
    /** Names that suit a rhythm game, best first. The last matches any. */
    private static final List<Pattern> FAVOURITES = Stream.of("danc", "cheer", "^idle$", "idle", "")
            .map(name -> Pattern.compile(name, Pattern.CASE_INSENSITIVE))
            .toList();

    private LoopingClips() {}

    /**
     * Best name first, without any that moves what a better one does. In an avatar, only one moves anything.
     *
     * @param moves gives the properties of nodes that a clip moves
     */
    public static <C> List<C> among(
            List<C> clips, boolean inAvatar, Function<C, String> name, Function<C, List<?>> moves) {
        List<C> looping = new ArrayList<>();
        Set<Object> taken = new HashSet<>();
        for (C clip : clips.stream()
                .sorted(Comparator.comparingLong(each -> rank(name.apply(each))))
                .toList()) {
            List<?> moved = moves.apply(clip);
            if (moved.stream().noneMatch(property -> inAvatar ? !taken.isEmpty() : taken.contains(property))) {
                taken.addAll(moved);
                looping.add(clip);
            }
        }
        return looping;
    }

    private static long rank(String name) {
        return FAVOURITES.stream()
                .takeWhile(favourite -> !favourite.matcher(name).find())
                .count();
    }
}
