package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.report.Picture;
import dev.cloudbaker.pack.io.MappedFile;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Refusal;
import dev.cloudbaker.pipeline.geometry.Outlines;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Webp;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.report.preview.FloorPlan;
import dev.cloudbaker.pipeline.report.preview.Overdraw;
import dev.cloudbaker.pipeline.report.preview.PicturePair;
import dev.cloudbaker.pipeline.report.preview.Previewer;
import dev.cloudbaker.pipeline.report.preview.ShowStill;
import dev.cloudbaker.pipeline.report.preview.Showing;
import dev.cloudbaker.pipeline.report.preview.VisualDifference;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.Staging;
import dev.cloudbaker.pipeline.texture.Ktx2Image;
import dev.cloudbaker.pipeline.texture.plan.TexturePlan;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The report's pictures and visual differences, drawn with the textures that the packs hold. */
final class ReportPictures {
    private static final int ATLAS_SIDE = 512;
    private static final int MOST_ATLAS_PICTURES = 8;

    /**
     * One platform's pack, drawn.
     *
     * @param byLevel how far each level looks from the source
     * @param fromPlayer the same from where a player sees it
     * @param overdraw an environment's
     */
    record Looks(
            PlatformBake bake,
            Showing showing,
            List<Double> byLevel,
            List<VisualDifference> fromPlayer,
            @Nullable Overdraw overdraw,
            Map<Picture, Pixels> pictures,
            Map<TextureUse, Image> atlases) {}

    private final CompletableFuture<Previewer> previewer;

    /** Starts drawing the source on a thread of its own, as the stages that come next leave cores idle. */
    ReportPictures(Scene source, Staging staging, BakeCache cache) {
        // In a pool of its own, its parallel streams never wait for the common pool, which may have no worker.
        ForkJoinPool pool = new ForkJoinPool(1);
        previewer = CompletableFuture.supplyAsync(
                () -> {
                    Previewer drawn = new Previewer(
                            new Showing(
                                    ScenePose.opening(
                                            ShowStill.opening(
                                                    Outlines.add(source),
                                                    staging.spec().show()),
                                            staging.clips()),
                                    staging.placement(),
                                    staging.lights()),
                            staging.spec(),
                            cache);
                    drawn.sourcePictures();
                    return drawn;
                },
                pool);
        pool.shutdown();
    }

    /** Draws each level of a platform whose textures are encoded. Any thread may call it. */
    Looks draw(PlatformBake bake) {
        Map<TextureUse, Image> images = new HashMap<>();
        Map<TextureUse, Image> atlases = new LinkedHashMap<>();
        for (TexturePlan.Planned texture : bake.mod().textures().textures()) {
            ByteBuffer file = map(bake.folder().resolve(texture.entry()));
            String name = texture.use().image().name();
            images.put(texture.use(), Ktx2Image.of(name, file, Integer.MAX_VALUE));
            if (texture.sampler().isAtlasPage()) {
                atlases.put(texture.use(), Ktx2Image.of(name, file, ATLAS_SIDE));
            }
        }
        Scene scene = bake.mod()
                .scene()
                .mapImages((material, slot) -> Objects.requireNonNull(images.get(TextureUse.of(material, slot))));
        PlatformScene mod = bake.mod();
        Showing showing = new Showing(
                ScenePose.opening(ShowStill.opening(scene, mod.spec().show()), mod.clips()),
                mod.plan().staging().placement(),
                mod.lights());
        Map<Picture, Pixels> pictures = new LinkedHashMap<>();
        List<Double> byLevel = new ArrayList<>();
        List<VisualDifference> fromPlayer = new ArrayList<>();
        for (int lod = 0; lod < Manifest.LEVELS; lod++) {
            PicturePair level = previewer().compare(showing, lod);
            byLevel.add(level.difference());
            fromPlayer.add(level.fromThePlayer());
            // A level that the pack does not hold has figures, and no pictures.
            int views = lod < mod.startingLod() ? 0 : lod == mod.startingLod() ? Integer.MAX_VALUE : 1;
            show(level.pictures(views), bake.platform(), lod, pictures);
            show(
                    level.playerPictures(mod.spec().type() == ModType.ENVIRONMENT ? views : Math.min(1, views)),
                    bake.platform(),
                    lod,
                    pictures);
        }
        if (!mod.spec().show().channels().isEmpty()) {
            show(previewer().channelPictures(showing, mod.startingLod()), bake.platform(), mod.startingLod(), pictures);
        }
        Overdraw overdraw = null;
        if (mod.spec().type() == ModType.ENVIRONMENT) {
            overdraw = previewer().overdraw(showing, mod.startingLod(), mod.effects());
            pictures.put(diagram(Picture.Kind.OVERDRAW, bake), overdraw.heatMap());
        }
        if (bake.visibility() != null) {
            pictures.put(diagram(Picture.Kind.PLAN, bake), FloorPlan.draw(bake.visibility()));
        }
        return new Looks(bake, showing, byLevel, fromPlayer, overdraw, pictures, atlases);
    }

    Pixels thumbnail(Looks looks) {
        return previewer().thumbnail(looks.showing(), 0);
    }

    /** Writes the pictures, with the source from each view that a level is shown from, and each atlas once. */
    List<Picture> write(List<Looks> platforms, Path folder) throws IOException {
        Map<Picture, Supplier<Pixels>> all = new LinkedHashMap<>();
        Set<String> views = platforms.stream()
                .flatMap(looks -> looks.pictures().keySet().stream())
                .map(Picture::view)
                .collect(Collectors.toSet());
        previewer().sourcePictures().forEach((view, pixels) -> {
            if (views.contains(view)) {
                all.put(
                        new Picture("pictures/source-" + view + ".webp", Picture.Kind.SOURCE, null, 0, view),
                        () -> pixels);
            }
        });
        Set<TextureUse> shown = new HashSet<>();
        for (Looks looks : platforms) {
            looks.pictures().forEach((picture, pixels) -> all.put(picture, () -> pixels));
            looks.atlases().forEach((use, page) -> {
                if (shown.size() < MOST_ATLAS_PICTURES && shown.add(use)) {
                    all.put(
                            new Picture(
                                    "pictures/atlas-" + shown.size() + ".webp",
                                    Picture.Kind.ATLAS,
                                    looks.bake().platform(),
                                    0,
                                    page.name()),
                            page::decode);
                }
            });
        }
        List<Picture> listed = List.copyOf(all.keySet());
        List<byte[]> encoded = List.copyOf(all.values()).parallelStream()
                .map(pixels -> Webp.lossless(pixels.get()))
                .toList();
        Files.createDirectories(folder.resolve("pictures"));
        for (int i = 0; i < listed.size(); i++) {
            Files.write(folder.resolve(listed.get(i).file()), encoded.get(i));
        }
        return listed;
    }

    private Previewer previewer() {
        try {
            return previewer.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Refusal refusal ? refusal : e;
        }
    }

    private static Picture diagram(Picture.Kind kind, PlatformBake bake) {
        return new Picture(
                "pictures/" + bake.platform().id() + "-" + kind.id() + ".webp",
                kind,
                bake.platform(),
                bake.mod().startingLod(),
                kind.id());
    }

    private static void show(Map<String, Pixels> views, Platform platform, int lod, Map<Picture, Pixels> pictures) {
        views.forEach((view, pixels) -> pictures.put(
                new Picture(
                        "pictures/" + platform.id() + "-lod" + lod + "-" + view + ".webp",
                        Picture.Kind.LOD,
                        platform,
                        lod,
                        view),
                pixels));
    }

    private static ByteBuffer map(Path file) {
        try {
            return MappedFile.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
