package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pack.manifest.Effect;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Draws a source and its baked levels from cameras that the source decides. Any thread may use it. */
public final class Previewer {
    public static final int THUMBNAIL_SIDE = 512;

    private final ModType type;
    private final Show show;
    private final PreviewTextures textures;
    private final CameraRig cameras;
    private final PicturePair.Views source;
    private final Map<String, Pixels> sourceChannels;

    public Previewer(Showing showing, ResolvedSpec spec, BakeCache cache) {
        type = spec.type();
        show = spec.show();
        textures = new PreviewTextures(showing.pose().scene(), cache);
        cameras = CameraRig.of(showing.pose().primitives(showing.placement()), spec);
        source = views(showing, 0, show);
        sourceChannels = spec.show().channels().isEmpty() ? Map.of() : channelPictures(showing, 0);
    }

    /** For a scene at rest, where it was built. */
    public static Previewer of(Scene source, ModType type) {
        return new Previewer(Showing.asAuthored(source), ResolvedSpec.of(type), BakeCache.NONE);
    }

    /** A level of a baked scene beside the source. Give images at full size: small copies are made here. */
    public PicturePair compare(Showing baked, int lod) {
        return new PicturePair(source, views(baked, lod, show));
    }

    public PicturePair compare(Scene baked, int lod) {
        return compare(Showing.asAuthored(baked), lod);
    }

    /** The source by view name: the views of the whole, then the player's. */
    public Map<String, Pixels> sourcePictures() {
        Map<String, Pixels> pictures = new LinkedHashMap<>(source.whole().pictures(Integer.MAX_VALUE));
        pictures.putAll(source.player().pictures(Integer.MAX_VALUE));
        pictures.putAll(sourceChannels);
        return pictures;
    }

    /** The player's first view with each channel in a colour of its own, by its view's name. */
    public Map<String, Pixels> channelPictures(Showing showing, int lod) {
        Showing painted =
                new Showing(ScenePose.rest(ShowStill.channels(showing.pose().scene())), showing.placement(), List.of());
        return views(painted, lod, Show.NONE).player().pictures(1).values().stream()
                .collect(Collectors.toMap(picture -> "player-channels", picture -> picture));
    }

    /** A level in a square. An environment is seen as its player sees it. */
    public Pixels thumbnail(Showing baked, int lod) {
        Renderings.Setting setting =
                type == ModType.ENVIRONMENT ? Renderings.Setting.game(baked, type) : Renderings.Setting.STUDIO;
        return setting.backdrop()
                .behind(
                        setting.render(DrawnPrimitive.of(baked, lod, textures, show), cameras.thumbnail()),
                        cameras.thumbnail());
    }

    /** How often a level of an environment shades each pixel, with these particles in the air. */
    public Overdraw overdraw(Showing baked, int lod, List<Effect> effects) {
        return Overdraw.worst(DrawnPrimitive.of(baked, lod, textures), effects);
    }

    private PicturePair.Views views(Showing showing, int lod, Show painting) {
        List<DrawnPrimitive> parts = DrawnPrimitive.of(showing, lod, textures, painting);
        return new PicturePair.Views(
                new Renderings(parts, cameras.whole(), Renderings.Setting.STUDIO),
                new Renderings(parts, cameras.player(), Renderings.Setting.game(showing, type)));
    }
}
