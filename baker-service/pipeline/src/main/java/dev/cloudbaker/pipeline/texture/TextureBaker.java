package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.io.WholeFile;
import dev.cloudbaker.pack.ktx.Ktx2Writer;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.cache.Fingerprint;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.image.Pixels;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleConsumer;

/**
 * Turns images into KTX2 files on every core, with the same bytes on any number of them. Jobs go in waves of bounded
 * size, so memory does not grow with their number.
 */
public final class TextureBaker {
    private static final long WAVE_BYTES_A_LANE = 64L << 20;
    private static final long MOST_WAVE_BYTES = 512L << 20;

    /**
     * What a bake did, over all levels of all targets.
     *
     * @param searchedBlocks those that were not cached, unused, constant or repeated
     */
    public record Work(long blocks, long searchedBlocks) {}

    /** A target that the cache lacks, whose levels are filled in by its bands. */
    private record Pending(
            TextureTarget target, boolean srgb, String key, List<byte[]> levels, List<Band> bands, BandReuse reuse) {}

    private final BakeCache cache;

    public TextureBaker(BakeCache cache) {
        this.cache = cache;
    }

    /**
     * Writes the file of every target.
     *
     * @param progress is told the share that is done, rising to 1, by one thread at a time
     * @throws dev.cloudbaker.pipeline.diagnostics.Refusal if an image cannot be decoded
     */
    public Work bake(List<TextureJob> jobs, DoubleConsumer progress) {
        long bytes = jobs.stream().mapToLong(TextureBaker::outputBytes).sum();
        Progress done = new Progress(bytes, progress);
        LongAdder searched = new LongAdder();
        Map<UsedArea.Mapping, UsedArea> areas = new ConcurrentHashMap<>();
        for (List<TextureJob> wave : waves(jobs)) {
            List<Pending> pending = Collections.synchronizedList(new ArrayList<>());
            ParallelTasks.run(
                    wave,
                    () -> job -> pending.addAll(
                            prepare(job, areas.computeIfAbsent(UsedArea.Mapping.of(job), UsedArea::of), done)));
            List<Band> bands =
                    pending.stream().flatMap(each -> each.bands().stream()).toList();
            ParallelTasks.run(bands, () -> {
                BandEncoder encoder = new BandEncoder();
                return band -> {
                    searched.add(encoder.encode(band));
                    done.add((long) band.blockCount() * TextureFormat.BLOCK_BYTES);
                };
            });
            ParallelTasks.run(pending, () -> this::finish);
        }
        progress.accept(1);
        return new Work(bytes / TextureFormat.BLOCK_BYTES, searched.sum());
    }

    /** The blocks of one level, with its pixels taken as they are and all of them used. */
    public static byte[] encode(Pixels level, ImageRole role, TextureFormat format, TextureQuality quality) {
        byte[] blocks = new byte[(int) format.levelBytes(level.width(), level.height(), 0)];
        Band.Encoding encoding = new Band.Encoding(format, quality, role == ImageRole.COLOUR);
        ParallelTasks.run(Band.split(level, UsedArea.all(), encoding, blocks), () -> new BandEncoder()::encode);
        return blocks;
    }

    /** Copies what the cache has, and filters the mips of the rest. */
    private List<Pending> prepare(TextureJob job, UsedArea used, Progress done) {
        List<Pending> pending = new ArrayList<>();
        MipChains chains = null;
        for (TextureTarget target : job.targets()) {
            String key = cache.key(inputs -> addInputs(job, used, target, inputs));
            Optional<ByteBuffer> cached = cache.find(BakeCache.Kind.TEXTURE, key);
            if (cached.isPresent()) {
                write(target, cached.get());
                done.add(target.gpuBytes());
                continue;
            }
            chains = chains == null ? new MipChains(job) : chains;
            List<byte[]> levels = new ArrayList<>();
            List<Band> bands = new ArrayList<>();
            Band.Encoding encoding = new Band.Encoding(target.format(), target.quality(), job.srgb());
            for (Pixels level : chains.chain(target.width(), target.height())) {
                byte[] blocks = new byte[(int) target.format().levelBytes(level.width(), level.height(), 0)];
                levels.add(blocks);
                bands.addAll(Band.split(level, used, encoding, blocks));
            }
            BandReuse reuse = new BandReuse(cache, job, target, bands);
            pending.add(new Pending(target, job.srgb(), key, levels, reuse.fill(levels), reuse));
        }
        return pending;
    }

    private void finish(Pending texture) {
        TextureTarget target = texture.target();
        ByteBuffer file = ByteBuffer.wrap(
                Ktx2Writer.write(target.format(), texture.srgb(), target.width(), target.height(), texture.levels()));
        write(target, file);
        cache.store(BakeCache.Kind.TEXTURE, texture.key(), List.of(file));
        texture.reuse().remember(texture.key());
    }

    private static void addInputs(TextureJob job, UsedArea used, TextureTarget target, Fingerprint inputs) {
        inputs.add(job.image().contentKey())
                .add(job.role())
                .add(job.alphaMode())
                .add(job.alphaCutoff())
                .add(job.sampler().wrapS())
                .add(job.sampler().wrapT())
                .add(job.sampler().nearest())
                .add(job.sampler().isAtlasPage())
                .add(used.contentKey())
                .add(target.width())
                .add(target.height())
                .add(target.format())
                .add(target.quality());
    }

    private static void write(TextureTarget target, ByteBuffer file) {
        try {
            WholeFile.write(target.file(), WholeFile.of(List.of(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The largest jobs go first, so that those which are decoded side by side take about as long. */
    private static List<List<TextureJob>> waves(List<TextureJob> jobs) {
        long budget = Math.min(MOST_WAVE_BYTES, WAVE_BYTES_A_LANE * ParallelTasks.count());
        List<List<TextureJob>> waves = new ArrayList<>();
        long room = -1;
        for (TextureJob job : jobs.stream()
                .sorted(Comparator.comparingLong(TextureBaker::workingBytes).reversed())
                .toList()) {
            if (workingBytes(job) > room) {
                waves.add(new ArrayList<>());
                room = budget;
            }
            waves.get(waves.size() - 1).add(job);
            room -= workingBytes(job);
        }
        return waves;
    }

    /** The image with its mips, and the blocks. */
    private static long workingBytes(TextureJob job) {
        return 16L * job.image().width() * job.image().height() / 3 + outputBytes(job);
    }

    private static long outputBytes(TextureJob job) {
        return job.targets().stream().mapToLong(TextureTarget::gpuBytes).sum();
    }

    private static final class Progress {
        private final long total;
        private final DoubleConsumer listener;
        private long done;

        Progress(long total, DoubleConsumer listener) {
            this.total = total;
            this.listener = listener;
        }

        synchronized void add(long bytes) {
            done += bytes;
            listener.accept((double) done / total);
        }
    }
}
