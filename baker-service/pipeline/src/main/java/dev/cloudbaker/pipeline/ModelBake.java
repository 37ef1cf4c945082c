package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.contract.report.Details;
import dev.cloudbaker.contract.report.Picture;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.api.Licence;
import dev.cloudbaker.pack.manifest.Bounds;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.geometry.PosedPrimitive;
import dev.cloudbaker.pipeline.geometry.ScenePose;
import dev.cloudbaker.pipeline.image.KeptPixels;
import dev.cloudbaker.pipeline.optimise.lod.AuthoredLevels;
import dev.cloudbaker.pipeline.optimise.platform.PlatformScene;
import dev.cloudbaker.pipeline.optimise.platform.StartingLevel;
import dev.cloudbaker.pipeline.optimise.prepare.Preparation;
import dev.cloudbaker.pipeline.packing.Artwork;
import dev.cloudbaker.pipeline.read.model.ImportedModel;
import dev.cloudbaker.pipeline.read.model.ModelImporter;
import dev.cloudbaker.pipeline.read.model.VrmLicence;
import dev.cloudbaker.pipeline.report.viewer.ViewerOutput;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.staging.Channels;
import dev.cloudbaker.pipeline.staging.ResolvedSpec;
import dev.cloudbaker.pipeline.staging.Stager;
import dev.cloudbaker.pipeline.steering.Steering;
import dev.cloudbaker.pipeline.texture.TextureBaker;
import dev.cloudbaker.pipeline.texture.plan.TexturePlan;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.DoubleConsumer;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/** The bake of an environment, avatar, skin or cosmetic. */
final class ModelBake {
    /** A model whose longest side is this many metres or more is taken for a place. */
    private static final float PLACE_METRES = 8;

    private static final long KEPT_PIXEL_BYTES = 96L << 20;

    /** Smaller textures compress a little worse, so the first aim can miss. */
    private static final int DOWNLOAD_ROUNDS = 3;

    private final Job job;
    private final Notes notes;
    private final Profile profile;

    ModelBake(Job job) {
        this.job = job;
        this.notes = job.notes();
        this.profile = job.order().profile();
    }

    Report run() throws IOException {
        return run(job.knownType());
    }

    private Report run(@Nullable ModType readAs) throws IOException {
        job.reached(BakeStage.IMPORT, 0.02);
        ImportedModel model = ModelImporter.read(job.upload(), readAs, profile.limits(), notes);
        KeptPixels kept = new KeptPixels(KEPT_PIXEL_BYTES);
        Scene read = model.allLevels()
                .mapImages((material, slot) ->
                        kept.of(TextureUse.of(material, slot).image()));
        Steering steering = Steering.of(read, model.lodGroups(), job.upload().spec(), model.fileName(), notes);
        Scene source = steering.scene();
        Licence licence = VrmLicence.of(source.avatar());
        ModIdentity identity = job.modelIdentity(typeOf(source), licence);
        // Fewer of an avatar's clips loop, and only the reader can leave out what the others do to materials.
        if (readAs == null && identity.type() == ModType.AVATAR && !model.show().equals(Show.NONE)) {
            return run(ModType.AVATAR);
        }
        Details details = job.details(licence);
        ResolvedSpec stated = ResolvedSpec.of(identity.type(), job.upload().spec(), steering, job::image, profile)
                .inAModelMovedBy(model.shift());
        Channels channels = Channels.mark(steering, stated, model.show(), notes);
        ResolvedSpec spec = stated.withShow(channels.show());
        Artwork artwork = job.artwork();
        Scene prepared = Preparation.prepare(channels.scene(), identity.type(), model.fileName(), notes);
        Stager.Staged staged = Stager.stage(AuthoredLevels.apply(prepared, steering, spec.keep(), notes), spec, notes);
        // Preparing keeps the numbers of nodes and clips, so the source can be drawn with the same staging.
        Scene shown = new Scene(
                steering.withScene(channels.scene()).scene().nodes(),
                staged.scene().animations(),
                source.avatar());
        ReportPictures gallery = new ReportPictures(shown, staged.staging(), job.cache());

        // Levels come before any merging, so that error is judged against the creator's own pieces, no collapse joins
        // two materials, and an atlas can hold what every level uses.
        job.reached(BakeStage.LODS, 0.08);
        List<PlatformPlanner.Planned> planned =
                PlatformPlanner.plan(staged, job.order().platforms(), profile, job.cache());

        job.reached(BakeStage.BATCHING, 0.2);
        List<PlatformScene> plain = planned.parallelStream()
                .map(each -> StartingLevel.choose(each.plan()))
                .toList();
        // Fitting simplifies the pieces further, which one thread may do at a time.
        List<PlatformBake> platforms = new ArrayList<>();
        for (int i = 0; i < plain.size(); i++) {
            platforms.add(PlatformBake.fit(job, planned.get(i), plain.get(i)));
        }

        job.reached(BakeStage.TEXTURES, 0.25);
        encode(platforms, spec, done -> job.reached(BakeStage.TEXTURES, 0.25 + 0.6 * done));

        job.reached(BakeStage.PICTURES, 0.85);
        List<ReportPictures.Looks> first = platforms.parallelStream()
                .map(platform -> {
                    // Compressing a scene takes one core, so it goes beside the other platform's pictures.
                    platform.writeScene(job.cache());
                    return gallery.draw(platform);
                })
                .toList();
        if (!artwork.hasThumbnail()) {
            artwork.setThumbnail(gallery.thumbnail(first.get(first.size() - 1)));
        }
        artwork.writeThumbnail(job.folder().results());
        List<ReportPictures.Looks> looks = new ArrayList<>();
        for (ReportPictures.Looks each : first) {
            looks.add(fitDownload(each.bake(), artwork).map(gallery::draw).orElse(each));
        }
        PlatformBake.note(looks.stream().map(ReportPictures.Looks::bake).toList(), notes);
        List<Picture> pictures = gallery.write(looks, job.folder().results());

        job.reached(BakeStage.PACKING, 0.96);
        Map<Platform, PlatformReport> reports = new EnumMap<>(Platform.class);
        for (ReportPictures.Looks each : looks) {
            Platform platform = each.bake().platform();
            reports.put(platform, each.bake().pack(identity, artwork, each, job.packFile(platform)));
        }
        if (job.order().hosting() != null) {
            ViewerOutput.write(
                    shown,
                    staged.staging(),
                    job.order().platforms(),
                    job.folder().results());
        }
        return new Report(Baker.VERSION, identity, details, model.counts(), reports, List.of(), pictures, notes.list());
    }

    private void encode(List<PlatformBake> platforms, ResolvedSpec spec, DoubleConsumer progress) {
        Map<Path, TexturePlan> plans = new LinkedHashMap<>();
        platforms.forEach(
                platform -> plans.put(platform.folder(), platform.mod().textures()));
        new TextureBaker(job.cache()).bake(TexturePlan.jobs(plans, spec.qualities()), progress);
    }

    /** Only encoding tells a download's size, so one that is too large gets smaller textures. Empty if it stays as it is. */
    private Optional<PlatformBake> fitDownload(PlatformBake first, Artwork artwork) throws IOException {
        Optional<PlatformBake> smaller = Optional.empty();
        for (int round = 0;
                round < DOWNLOAD_ROUNDS
                        && (job.wantsFit() || first.mod().platform().allowAstc8x8());
                round++) {
            OptionalLong room = smaller.orElse(first).textureRoom(artwork);
            if (room.isEmpty()) {
                break;
            }
            PlatformBake bake = first.within(job, room.getAsLong());
            encode(List.of(bake), bake.mod().spec(), done -> {});
            bake.writeScene(job.cache());
            smaller = Optional.of(bake);
        }
        return smaller;
    }

    private ModType typeOf(Scene scene) {
        ModType known = job.knownType();
        if (known != null) {
            return known;
        }
        Bounds box = PosedPrimitive.bounds(ScenePose.rest(scene).primitives(new Matrix4f()));
        boolean figure = scene.avatar() != null || scene.drawings().anyMatch(drawing -> drawing.skin() != null);
        ModType guess = !job.upload().spec().slots().isEmpty()
                ? ModType.SKIN
                : scene.avatar() == null && box.size() >= PLACE_METRES
                        ? ModType.ENVIRONMENT
                        : figure ? ModType.AVATAR : ModType.COSMETIC;
        notes.add("No type was given, so the mod was baked as type " + guess.id()
                + ". Set \"type\" in mod.json or with the upload to change that.");
        return guess;
    }
}
