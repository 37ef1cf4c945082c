package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.contract.report.Details;
import dev.cloudbaker.pack.api.Licence;
import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.manifest.SongInfo;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.image.EncodedImage;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.packing.Artwork;
import dev.cloudbaker.pipeline.read.intake.ModSpec;
import dev.cloudbaker.pipeline.read.intake.Upload;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One upload and its order. What the order says overrides {@code mod.json}. */
record Job(
        Upload upload,
        BakeOrder order,
        Notes notes,
        BakeFolder folder,
        BakeCache cache,
        Consumer<BakeProgress> progress) {
    /** The type that the creator gave, if any. */
    @Nullable
    ModType statedType() {
        return order.type() != null ? order.type() : upload.spec().type();
    }

    /** A model's type where it need not be guessed: the stated one, or else its earlier version's. */
    @Nullable
    ModType knownType() {
        ModType stated = statedType();
        ModType earlier = hosting().earlierType();
        return stated != null || earlier == ModType.SONG ? stated : earlier;
    }

    boolean wantsFit() {
        return Boolean.TRUE.equals(
                order.fit() != null ? order.fit() : upload.spec().fit());
    }

    /** The mod's identity, with the upload's own name and author where the creator gave none. */
    ModIdentity identity(ModType type, String ownName, @Nullable String ownAuthor) {
        String name = Stream.of(order.name(), upload.spec().name(), ownName)
                .filter(each -> each != null && !each.isBlank())
                .findFirst()
                .orElse(upload.name());
        String slug = java.text.Normalizer.normalize(name, java.text.Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-");
        slug = slug.substring(0, Math.min(48, slug.length())).replaceAll("^-|-$", "");
        String id = order.modId() != null
                ? order.modId()
                : slug.isEmpty()
                        ? "mod-"
                                + Digests.sha256(StandardCharsets.UTF_8.encode(name))
                                        .substring(0, 8)
                        : slug;
        String author = chosen(hosting().author(), upload.spec().author(), ownAuthor);
        return new ModIdentity(id, order.version(), name, type, author);
    }

    ModIdentity modelIdentity(ModType type, @Nullable Licence licence) {
        return identity(type, upload.name(), licence == null ? null : licence.authors());
    }

    /** A model's details. Notes a licence that would hold it. */
    Details details(@Nullable Licence licence) {
        if (licence != null && licence.needsRights()) {
            notes.add(
                    "The file's licence forbids " + licence.forbidden() + ", as most tools export it. A service"
                            + " publishes it once the uploader declares the rights: on its page, or with baker upload --rights.");
        }
        return new Details(description(), null, null, licence, wantsFit());
    }

    Details details(SongInfo song) {
        return new Details(description(), chosen(song.artist()), chosen(song.mapper()), null, wantsFit());
    }

    /** On a service these belong to the mod, so a creator who changes them in {@code mod.json} must be told. */
    List<String> overruled() {
        ModSpec spec = upload.spec();
        if (order.hosting() == null) {
            return List.of();
        }
        Notes overruled = new Notes();
        String statement = "The mod keeps what was set for it on the service, where its page can change that."
                + " These keys of mod.json say otherwise, and were not used";
        noteIfOther(overruled, statement, "name", order.name(), spec.name());
        noteIfOther(overruled, statement, "author", hosting().author(), spec.author());
        noteIfOther(overruled, statement, "description", hosting().description(), spec.description());
        noteIfOther(overruled, statement, "fit", order.fit(), spec.fit());
        if (order.type() != null && spec.type() != null && order.type() != spec.type()) {
            overruled.add("mod.json gives the type " + spec.type().id() + ", and the mod's is "
                    + order.type().id()
                    + ", so it was baked as that. A type cannot change once it is published: upload a new mod.");
        }
        return overruled.list();
    }

    /** An image that {@code mod.json} names. */
    Image image(String path) {
        return EncodedImage.of(path, upload.file(path).bytes(), order.profile().limits());
    }

    /** The UI images and the thumbnail that {@code mod.json} names. */
    Artwork artwork() {
        Map<String, Image> ui = new LinkedHashMap<>();
        upload.spec().ui().forEach(path -> ui.put(path, image(path)));
        Artwork artwork = new Artwork(ui);
        String thumbnail = upload.spec().thumbnail();
        if (thumbnail != null) {
            artwork.setThumbnail(image(thumbnail), notes);
        }
        return artwork;
    }

    Path packFile(Platform platform) throws IOException {
        return folder.results().resolve(platform.packFileName());
    }

    void reached(BakeStage stage, double fraction) {
        progress.accept(new BakeProgress(stage, fraction));
    }

    private BakeOrder.Hosting hosting() {
        return Objects.requireNonNullElse(order.hosting(), new BakeOrder.Hosting(null, null, null));
    }

    private @Nullable String description() {
        return chosen(hosting().description(), upload.spec().description());
    }

    private static void noteIfOther(
            Notes notes, String statement, String key, @Nullable Object ordered, @Nullable Object stated) {
        if (ordered != null && stated != null && !ordered.equals(stated)) {
            notes.add(statement, key);
        }
    }

    /** The first that is given, unless that is blank. */
    private static @Nullable String chosen(@Nullable String... texts) {
        return Stream.of(texts)
                .filter(Objects::nonNull)
                .findFirst()
                .filter(text -> !text.isBlank())
                .orElse(null);
    }
}
