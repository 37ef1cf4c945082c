package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.report.Picture;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pipeline.arrangement.Arrangement;
import dev.cloudbaker.pipeline.atlas.MaterialMerger;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Webp;
import dev.cloudbaker.pipeline.preview.Comparison;
import dev.cloudbaker.pipeline.preview.Previewer;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.texture.Ktx2Image;
import dev.cloudbaker.pipeline.textureplan.TexturePlan;
import dev.cloudbaker.pipeline.textureplan.TextureUse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The report's pictures and visual differences, drawn with the textures that the packs hold. */
final class Gallery {
    private static final int ATLAS_SIDE = 512;
    private static final int MOST_ATLAS_PICTURES = 8;

    /** How far each level looks from the source, and the starting level from where a player stands. */
    record Looks(List<Double> byLevel, double fromPlayer) {}

    private final Previewer previewer;
    private final Map<Picture, Supplier<Pixels>> pictures = new LinkedHashMap<>();
    private final Set<TextureUse> pagesShown = new HashSet<>();
    private @Nullable Scene latest;

    Gallery(Scene source, ModType type) {
        previewer = Previewer.of(source, type);
    }

    /** Draws each level of a platform whose textures lie encoded in {@code folder}. */
    Looks add(Platform platform, Arrangement mod, Path folder) throws IOException {
        Map<TextureUse, ByteBuffer> files = new HashMap<>();
        for (TexturePlan.Planned texture : mod.textures().textures()) {
            try (FileChannel channel = FileChannel.open(folder.resolve(texture.entry()))) {
                files.put(texture.use(), channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
            }
            if (MaterialMerger.isAtlas(texture.use().image())
                    && pagesShown.size() < MOST_ATLAS_PICTURES
                    && pagesShown.add(texture.use())) {
                Image page =
                        Ktx2Image.of(texture.entry(), Objects.requireNonNull(files.get(texture.use())), ATLAS_SIDE);
                pictures.put(
                        new Picture(
                                "pictures/atlas-" + pagesShown.size() + ".webp",
                                Picture.Kind.ATLAS,
                                platform,
                                0,
                                texture.use().image().name()),
                        page::decode);
            }
        }
        Scene scene = decoded(mod.scene(), files);
        latest = scene;
        List<Comparison> levels = IntStream.range(0, mod.costs().lodTriangles().size())
                .mapToObj(lod -> previewer.compare(scene, lod))
                .toList();
        int start = mod.platform().startingLod();
        for (int lod = 0; lod < levels.size(); lod++) {
            Comparison level = levels.get(lod);
            show(platform, lod, level.pictures(), lod == start ? Integer.MAX_VALUE : 1);
            show(platform, lod, lod == start ? level.playerPictures() : Map.of(), 1);
        }
        return new Looks(
                levels.stream().map(Comparison::difference).toList(),
                levels.get(start).playerViewDifference());
    }

    /** From the platform that was added last. */
    Pixels thumbnail() {
        return previewer.thumbnail(Objects.requireNonNull(latest));
    }

    /** Writes the pictures, with the source from each view that a level is shown from. */
    List<Picture> write(Path folder) throws IOException {
        Map<Picture, Supplier<Pixels>> all = new LinkedHashMap<>();
        previewer.sourcePictures().forEach((view, pixels) -> {
            if (pictures.keySet().stream()
                    .anyMatch(picture ->
                            picture.kind() == Picture.Kind.LOD && picture.view().equals(view))) {
                all.put(
                        new Picture("pictures/source-" + view + ".webp", Picture.Kind.SOURCE, null, 0, view),
                        () -> pixels);
            }
        });
        all.putAll(pictures);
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

    private void show(Platform platform, int lod, Map<String, Pixels> views, int most) {
        views.entrySet().stream()
                .limit(most)
                .forEach(view -> pictures.put(
                        new Picture(
                                "pictures/" + platform.id() + "-lod" + lod + "-" + view.getKey() + ".webp",
                                Picture.Kind.LOD,
                                platform,
                                lod,
                                view.getKey()),
                        view::getValue));
    }

    private static Scene decoded(Scene scene, Map<TextureUse, ByteBuffer> files) {
        Map<TextureUse, Image> images = new HashMap<>();
        return scene.mapImages((material, slot) -> images.computeIfAbsent(
                TextureUse.of(material, slot),
                use -> Ktx2Image.of(use.image().name(), Objects.requireNonNull(files.get(use)), Integer.MAX_VALUE)));
    }
}
