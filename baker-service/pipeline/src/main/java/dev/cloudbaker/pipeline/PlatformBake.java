package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.PackWriter;
import dev.cloudbaker.pack.manifest.Costs;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.optimise.platform.Fitter;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.optimise.platform.SceneRoom;
import dev.cloudbaker.pipeline.optimise.visibility.Visibility;
import dev.cloudbaker.pipeline.packing.Artwork;
import dev.cloudbaker.pipeline.packing.GlbWriter;
import dev.cloudbaker.pipeline.packing.SceneIndexer;
import dev.cloudbaker.pipeline.report.budget.Judge;
import dev.cloudbaker.pipeline.report.budget.Judgement;
import dev.cloudbaker.pipeline.report.budget.Offenders;
import dev.cloudbaker.pipeline.report.budget.VertexCounter;
import dev.cloudbaker.pipeline.report.preview.Overdraw;
import dev.cloudbaker.pipeline.report.preview.VisualDifference;
import dev.cloudbaker.pipeline.texture.plan.BlockSizes;
import dev.cloudbaker.pipeline.texture.plan.TexturePlan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One platform's share of a model's bake.
 *
 * @param folder where its pack's entries gather
 * @param fitting what was made of it before its textures' block sizes were chosen
 * @param notes what was done for this platform
 */
record PlatformBake(Path folder, PlatformScene mod, Fitting fitting, List<String> notes) {

    /**
     * A platform's scene, fitted to its budgets if the creator asked.
     *
     * @param plain the same without fitting
     * @param mendable the broken rules that fitting would mend
     */
    record Fitting(
            PlatformPlanner.Planned planned,
            PlatformScene plain,
            PlatformScene scene,
            boolean asked,
            Set<Rule> mendable) {}

    /** The share of a download that entries may fill. The rest is for the manifest, and for a miss in the aim. */
    private static final double FILLED = 0.97;

    /** Fits a platform's scene if the creator asked, or else finds out whether that would help. */
    static PlatformBake fit(Job job, PlatformPlanner.Planned planned, PlatformScene plain) throws IOException {
        Fitting fitting = job.wantsFit()
                ? new Fitting(planned, plain, Fitter.fit(plain), true, Set.of())
                : new Fitting(planned, plain, plain, false, Fitter.mendable(plain));
        return of(job, fitting, Long.MAX_VALUE);
    }

    /** The same with at most this much texture memory, which is what the download's size allows. */
    PlatformBake within(Job job, long textureRoom) throws IOException {
        return of(job, fitting, textureRoom);
    }

    Platform platform() {
        return fitting.planned().platform();
    }

    /** What it was trimmed to, or null if it is whole. */
    @Nullable
    Visibility visibility() {
        return fitting.planned().visibility();
    }

    private static PlatformBake of(Job job, Fitting fitting, long textureRoom) throws IOException {
        PlatformPlanner.Planned planned = fitting.planned();
        PlatformScene plain = fitting.plain();
        PlatformScene mod = fitting.scene();
        if (fitting.asked() && mod.costs().textureBytes() > textureRoom) {
            mod = Fitter.fitTextures(mod, textureRoom);
        }
        Notes blockNotes = new Notes();
        long mostBytes = Math.min(textureRoom, mod.platform().limit(Rule.TEXTURE_MEMORY));
        mod = mod.with(
                BlockSizes.choose(mod.textures(), mod.platform(), mod.spec().qualities(), mostBytes, blockNotes));
        List<String> notes = new ArrayList<>(planned.notes());
        if (mod.startingLod() < mod.platform().startingLod()) {
            notes.add(
                    "The pack starts at LOD0, because that is within its share of a scene and LOD1 would look worse.");
        }
        if (!mod.lods().equals(plain.lods())
                && mod.costs().triangles() < plain.costs().triangles()) {
            notes.add(String.format(
                    Locale.ROOT,
                    "To fit the triangle budget, LOD%d was reduced from %,d to %,d triangles.",
                    mod.startingLod(),
                    plain.costs().triangles(),
                    mod.costs().triangles()));
        }
        notes.addAll(mod.lods().notes());
        notes.addAll(mod.notes());
        notes.addAll(blockNotes.list());
        // Pictures may still have an earlier attempt's files mapped.
        Path folder =
                Files.createTempDirectory(job.folder().folder(planned.platform().id()), "");
        Files.createDirectory(folder.resolve("textures"));
        return new PlatformBake(folder, mod, fitting, notes);
    }

    /** Notes what holds for all platforms once, and the rest with the platform's name. */
    static void note(Collection<PlatformBake> all, Notes notes) {
        for (PlatformBake bake : all) {
            for (String note : bake.notes) {
                notes.add(
                        all.stream().allMatch(other -> other.notes.contains(note))
                                ? note
                                : "For " + bake.platform().id() + ": " + note);
            }
        }
    }

    /** Any thread may call it. */
    void writeScene(BakeCache cache) {
        try {
            GlbWriter.write(
                    mod.scene(), mod.textures(), mod.startingLod(), platform(), cache, folder.resolve(Entries.SCENE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The texture memory at which the download would keep its limit, if it does not now and smaller textures can help. */
    OptionalLong textureRoom(Artwork artwork) throws IOException {
        long limit = mod.platform().limit(Rule.DOWNLOAD_SIZE);
        long textures = 0;
        for (TexturePlan.Planned texture : mod.textures().textures()) {
            textures += Files.size(folder.resolve(texture.entry()));
        }
        long room = (long) (FILLED * limit)
                - Files.size(folder.resolve(Entries.SCENE))
                - artwork.startPack().entryBytes().values().stream()
                        .mapToLong(Long::longValue)
                        .sum();
        return room <= 0 || textures - room <= (1 - FILLED) / 2 * limit
                ? OptionalLong.empty()
                : OptionalLong.of((long) ((double) mod.costs().textureBytes() * room / textures));
    }

    /** Writes the pack, whose scene and textures have been written, and reports on it. */
    PlatformReport pack(ModIdentity identity, Artwork artwork, ReportPictures.Looks looks, Path file)
            throws IOException {
        Visibility visibility = visibility();
        SceneIndex index = SceneIndexer.index(
                mod,
                looks.fromPlayer().stream().map(VisualDifference::mean).toList(),
                visibility == null ? null : visibility.eyes().area());
        PackWriter writer = artwork.startPack().add(Entries.SCENE, folder.resolve(Entries.SCENE));
        Map<String, String> images = new HashMap<>();
        artwork.ui().forEach((name, entry) -> images.put(entry, name));
        for (TexturePlan.Planned texture : mod.textures().textures()) {
            writer.add(texture.entry(), folder.resolve(texture.entry()));
            images.put(texture.entry(), texture.use().image().name());
        }
        Costs costs = mod.costs();
        int startingLod = mod.startingLod();
        writer.write(
                new Manifest(
                        Manifest.FORMAT_VERSION,
                        Baker.VERSION,
                        identity,
                        platform(),
                        startingLod,
                        costs,
                        index,
                        null,
                        artwork.ui(),
                        Map.of()),
                file);
        List<Float> errors = IntStream.range(0, costs.lodTriangles().size())
                .mapToObj(lod -> index.batches().stream()
                        .map(batch -> batch.lodErrors().get(lod)
                                * mod.plan().staging().scale())
                        .max(Float::compare)
                        .orElse(0f))
                .toList();
        Overdraw overdraw = looks.overdraw();
        Judgement judgement = Judge.download(
                Judge.model(mod, fitting.mendable(), overdraw),
                mod.platform(),
                Files.size(file),
                Offenders.ofEntries(writer.entryBytes(), images),
                !fitting.asked() && textureRoom(artwork).isPresent());
        return new PlatformReport(
                judgement.verdict(),
                startingLod,
                SceneRoom.loweredLod(mod).stream().boxed().findAny().orElse(null),
                costs.drawCalls(),
                costs.triangles(),
                costs.materials(),
                costs.textureBytes(),
                costs.geometryBytes(),
                Files.size(file),
                costs.lodTriangles(),
                errors,
                looks.byLevel(),
                looks.fromPlayer().get(startingLod).mean(),
                looks.fromPlayer().stream().map(VisualDifference::worstRegion).toList(),
                overdraw == null ? null : overdraw.perPixel(),
                judgement.budgets(),
                judgement.violations(),
                judgement.advice(),
                VertexCounter.count(mod));
    }
}
