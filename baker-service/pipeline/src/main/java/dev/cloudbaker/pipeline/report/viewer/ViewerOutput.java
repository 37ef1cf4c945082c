package dev.cloudbaker.pipeline.report.viewer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.contract.job.ViewerFiles;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.glb.GlbFile;
import dev.cloudbaker.pack.glb.SceneEntry;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.Placement;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pipeline.geometry.StoredSize;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.packing.GlbWriter;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.Staging;
import dev.cloudbaker.pipeline.texture.Ktx2Image;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/** Writes the {@link ViewerFiles}. A platform's model is read back from its finished pack, so it is what players get. */
public final class ViewerOutput {
    /** A scene that is larger than this would hardly come under the viewer's limit, and is not compressed to find out. */
    private static final long LARGEST_SCENE_BYTES = 3 * ViewerFiles.LARGEST_BYTES;

    private ViewerOutput() {}

    /** {@code folder} holds the packs of these platforms. */
    public static void write(Scene source, Staging staging, List<Platform> platforms, Path folder) throws IOException {
        Files.createDirectories(folder.resolve(ViewerFiles.FOLDER));
        Map<Platform, ViewerIndex.Model> packs = Collections.synchronizedMap(new EnumMap<>(Platform.class));
        AtomicReference<ViewerIndex.@Nullable Model> upload = new AtomicReference<>();
        List<Writing> writings = new ArrayList<>();
        writings.add(() ->
                ofSource(source, staging, folder.resolve(ViewerFiles.SOURCE)).ifPresent(upload::set));
        for (Platform platform : platforms) {
            writings.add(() -> ofPack(
                            Pack.open(folder.resolve(platform.packFileName())),
                            folder.resolve(ViewerFiles.of(platform)))
                    .ifPresent(model -> packs.put(platform, model)));
        }
        // Side by side, since a model's scene or its only texture keeps just one core busy.
        writings.parallelStream().forEach(ViewerOutput::run);
        ViewerIndex index =
                new ViewerIndex(staging.spec().type(), Manifest.LEVELS, ViewerIndex.Eye.PLAYERS, upload.get(), packs);
        Files.write(folder.resolve(ViewerFiles.INDEX), Json.bytes(index));
    }

    private interface Writing {
        void run() throws IOException;
    }

    private static void run(Writing writing) {
        try {
            writing.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<ViewerIndex.Model> ofPack(Pack pack, Path file) throws IOException {
        Manifest manifest = pack.manifest();
        if (manifest.costs().geometryBytes() > LARGEST_SCENE_BYTES) {
            return Optional.empty();
        }
        ByteBuffer glb = SceneEntry.read(pack);
        SortedMap<String, ModelFile.Source> textures = new TreeMap<>();
        for (JsonNode texture : GlbFile.read(glb).document().path("textures")) {
            JsonNode stored = texture.path("extensions").path(Entries.TEXTURE_EXTENSION);
            String entry = stored.path("entry").asText();
            // Its mips are stored, so its role is never needed to filter it.
            Image image = Ktx2Image.of(entry, pack.entry(entry), Integer.MAX_VALUE);
            textures.put(
                    entry,
                    new ModelFile.Source(
                            image, ImageRole.DATA, stored.path("maxLevel").asInt(Integer.MAX_VALUE)));
        }
        SceneIndex scene = Objects.requireNonNull(manifest.scene());
        return ModelFile.write(List.of(glb), textures, file)
                .map(layout -> new ViewerIndex.Model(
                        layout,
                        manifest.startingLod(),
                        scene.placement(),
                        Objects.requireNonNull(scene.clips()),
                        Objects.requireNonNull(scene.lights()),
                        scene.slots(),
                        scene.slotPlacements()));
    }

    private static Optional<ViewerIndex.Model> ofSource(Scene source, Staging staging, Path file) throws IOException {
        if (StoredSize.of(source, 0) > LARGEST_SCENE_BYTES) {
            return Optional.empty();
        }
        Map<TextureUse, String> entries = new HashMap<>();
        List<ByteBuffer> glb =
                GlbWriter.glb(source, use -> entries.computeIfAbsent(use, added -> "" + entries.size()), 0);
        SortedMap<String, ModelFile.Source> textures = new TreeMap<>();
        // Alpha that a material does not use must not weigh its colours.
        entries.forEach((use, entry) -> textures.put(
                entry,
                new ModelFile.Source(
                        use.image(),
                        use.role() == ImageRole.COLOUR && use.alphaMode() == RenderState.AlphaMode.OPAQUE
                                ? ImageRole.DATA
                                : use.role(),
                        Integer.MAX_VALUE)));
        Map<SkinSlot, Placement> slotPlacements = new EnumMap<>(SkinSlot.class);
        staging.slotPlacements().forEach((slot, matrix) -> slotPlacements.put(slot, placement(matrix)));
        return ModelFile.write(glb, textures, file)
                .map(layout -> new ViewerIndex.Model(
                        layout,
                        0,
                        placement(staging.placement()),
                        staging.clips(),
                        staging.lights(),
                        staging.spec().slots(),
                        slotPlacements));
    }

    private static Placement placement(Matrix4fc matrix) {
        return Placement.of(matrix.get(new float[16]));
    }
}
