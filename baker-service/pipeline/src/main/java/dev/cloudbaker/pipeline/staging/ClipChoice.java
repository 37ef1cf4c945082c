package dev.cloudbaker.pipeline.staging;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.LoopingClips;
import dev.cloudbaker.pipeline.scene.Scene;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses which of a model's clips loop during a song. */
final class ClipChoice {
    private record Property(int node, Animation.Target target) {}

    private ClipChoice() {}

    /** An avatar plays one clip. Anything else plays all that do not fight over a node. */
    static List<Integer> playing(Scene scene, ModType type, Notes notes) {
        List<Animation> clips = scene.animations();
        List<Integer> moving = IntStream.range(0, clips.size())
                .filter(clip -> !clips.get(clip).channels().isEmpty())
                .boxed()
                .toList();
        List<Integer> playing = LoopingClips.among(
                moving,
                type == ModType.AVATAR,
                clip -> clips.get(clip).name(),
                clip -> clips.get(clip).channels().stream()
                        .map(channel -> new Property(channel.node(), channel.target()))
                        .toList());
        if (playing.size() < moving.size()) {
            playing.forEach(clip -> notes.add(
                    "All " + moving.size()
                            + " clips ship for the game to use. A name with \"dance\", \"cheer\" or \"idle\" in it comes first, and these loop during a song",
                    scene.labelOfClip(clip)));
        }
        return playing;
    }
}
