package dev.cloudbaker.benchmarks;

import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.texture.TextureBaker;
import dev.cloudbaker.pipeline.texture.TextureJob;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Our ASTC 6x6 against {@code astcenc -medium}: on the corpus's textures whole, and on the texels of the largest mip that
 * models' triangles show. PSNR is a mean over images.
 */
final class AstcRow implements Row {
    private static final Goal AS_GOOD = new Goal("no lower", (ours, baseline) -> ours >= baseline);

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        wholeTextures(bench);
        for (String model : WholeBakeRow.MODELS) {
            usedTexels(model, bench);
        }
    }

    private static void wholeTextures(Bench bench) throws IOException, InterruptedException {
        List<Pixels> images = bench.textures();
        byte[][] blocks = new byte[images.size()][];
        double seconds = Stopwatch.best(
                3,
                () -> Arrays.setAll(
                        blocks,
                        index -> TextureBaker.encode(
                                images.get(index), ImageRole.COLOUR, TextureFormat.ASTC_6X6, TextureQuality.NORMAL)));
        double ours = 0;
        double theirs = 0;
        double theirSeconds = 0;
        for (int index = 0; index < blocks.length; index++) {
            Pixels image = images.get(index);
            AstcencCommand.Result result = AstcencCommand.roundTrip(image, ImageRole.COLOUR, bench);
            ours += Psnr.of(image, AstcencCommand.decode(ByteBuffer.wrap(blocks[index]), image)) / blocks.length;
            theirs += Psnr.of(image, result.rgba()) / blocks.length;
            theirSeconds += result.seconds();
        }
        bench.report("ASTC quality on the textures, against astcenc", ours, theirs, "dB", AS_GOOD);
        bench.report("ASTC encoding time on the textures", seconds, theirSeconds, "s", Goal.NONE);
    }

    private static void usedTexels(String model, Bench bench) throws IOException, InterruptedException {
        List<TextureJob> jobs = SourceTextures.of(bench.corpus("models/" + model), bench);
        TextureBaker.Work work = new TextureBaker(BakeCache.NONE).bake(jobs, share -> {});
        double ours = 0;
        double theirs = 0;
        double worst = Double.MAX_VALUE;
        for (TextureJob job : jobs) {
            Pixels source = job.image().decode();
            for (int at = 3; job.alphaMode() == RenderState.AlphaMode.OPAQUE && at < source.rgba().length; at += 4) {
                source.rgba()[at] = (byte) 255;
            }
            BitSet used = SourceTextures.usedTexels(job);
            IntPredicate shown = texel -> used.get(texel) && source.rgba()[4 * texel + 3] != 0;
            Ktx2 baked = Ktx2.read(
                    ByteBuffer.wrap(Files.readAllBytes(job.targets().get(0).file())));
            double our = Psnr.of(source, baked.decode(0), shown);
            double their = Psnr.of(
                    source, AstcencCommand.roundTrip(source, job.role(), bench).rgba(), shown);
            ours += our / jobs.size();
            theirs += their / jobs.size();
            worst = Math.min(worst, our - their);
        }
        bench.report("ASTC quality on the used texels of " + model, ours, theirs, "dB", AS_GOOD);
        bench.report(
                "ASTC: least lead over astcenc on one texture of " + model, worst, Figure.NO_BASELINE, "dB", Goal.NONE);
        bench.report(
                "ASTC blocks searched in " + model + ", of all",
                (double) work.searchedBlocks(),
                (double) work.blocks(),
                "",
                Goal.NONE);
    }
}
