package dev.cloudbaker.pipeline.preview;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.Scene;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Draws a source and its baked levels from cameras that the source decides. Any thread may use it. */
public final class Previewer {
    public static final int THUMBNAIL_SIDE = 512;

    private static final int TRIAL_SIDE = 64;

    private final TextureCache textures;
    private final Views views;
    private final Shots whole;
    private final Shots player;

    private Previewer(Scene source, ModType type) {
        textures = new TextureCache(source);
        List<Part> parts = Part.of(source, 0, textures);
        views = Views.of(parts, type);
        whole = new Shots(parts, views.whole());
        player = new Shots(parts, views.player());
    }

    public static Previewer of(Scene source, ModType type) {
        return new Previewer(source, type);
    }

    /** A level of a baked scene, at rest, beside the source. Give images at full size: small copies are made here. */
    public Comparison compare(Scene baked, int lod) {
        List<Part> parts = Part.of(baked, lod, textures);
        return new Comparison(whole, player, new Shots(parts, views.whole()), new Shots(parts, views.player()));
    }

    /** The source by view name: the views of the whole, then the player's. */
    public Map<String, Pixels> sourcePictures() {
        Map<String, Pixels> pictures = new LinkedHashMap<>(whole.pictures());
        pictures.putAll(player.pictures());
        return pictures;
    }

    /** LOD0 in a square. An environment is seen from inside or from above, whichever shows more. */
    public Pixels thumbnail(Scene baked) {
        List<Part> parts = Part.of(baked, 0, textures);
        Camera best = views.thumbnails().stream()
                .max(Comparator.comparingLong(camera -> detail(parts, camera)))
                .orElseThrow();
        return Backdrop.behind(Compositor.render(parts, best));
    }

    /** How much of a small trial picture is covered, and how much of it differs visibly from its neighbour. */
    private static long detail(List<Part> parts, Camera camera) {
        Camera.Lens small =
                new Camera.Lens(TRIAL_SIDE, TRIAL_SIDE, camera.lens().halfWidth());
        byte[] rgba = Compositor.render(parts, camera.withLens(small)).rgba();
        long score = 0;
        for (int i = 4; i < rgba.length; i++) {
            score += Math.abs((rgba[i] & 0xFF) - (rgba[i - 4] & 0xFF)) > 6 ? 1 : 0;
            score += i % 4 == 3 && rgba[i] != 0 ? 1 : 0;
        }
        return score;
    }
}
