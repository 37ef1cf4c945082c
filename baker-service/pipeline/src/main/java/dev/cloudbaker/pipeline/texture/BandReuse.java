package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.cache.Fingerprint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Takes a repainted image's untouched bands from the texture that was last made under its name. The cache holds that
 * texture's key, and a hash of all that decided each of its bands.
 */
final class BandReuse {
    private final BakeCache cache;
    private final String lineage;
    private final List<Band> bands;
    private final List<String> hashes;

    BandReuse(BakeCache cache, TextureJob job, TextureTarget target, List<Band> bands) {
        this.cache = cache;
        this.bands = bands;
        lineage = cache.key(key -> key.add(job.image().name())
                .add(job.role())
                .add(target.width())
                .add(target.height())
                .add(target.format()));
        hashes = cache.isKept() ? bands.parallelStream().map(BandReuse::hash).toList() : List.of();
    }

    /** Fills the levels from the earlier texture, if there is one, and returns the bands that are still to be encoded. */
    List<Band> fill(List<byte[]> levels) {
        List<String> earlier = cache.find(BakeCache.Kind.BANDS, lineage)
                .map(text -> StandardCharsets.US_ASCII
                        .decode(text)
                        .toString()
                        .lines()
                        .toList())
                .orElse(List.of());
        Optional<ByteBuffer> file =
                earlier.isEmpty() ? Optional.empty() : cache.find(BakeCache.Kind.TEXTURE, earlier.get(0));
        if (file.isEmpty()) {
            return bands;
        }
        try {
            Ktx2 texture = Ktx2.read(file.get());
            ByteBuffer blocks = ByteBuffer.allocateDirect(texture.levelBytes(0));
            for (int level = 0; level < levels.size(); level++) {
                texture.inflate(level, blocks.clear()).get(levels.get(level));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return IntStream.range(0, bands.size())
                .filter(band -> !hashes.get(band).equals(earlier.get(1 + band)))
                .mapToObj(bands::get)
                .toList();
    }

    /** Makes the texture that is cached under this key the one to go on from. */
    void remember(String textureKey) {
        cache.store(
                BakeCache.Kind.BANDS,
                lineage,
                List.of(StandardCharsets.US_ASCII.encode(textureKey + "\n" + String.join("\n", hashes))));
    }

    private static String hash(Band band) {
        int width = band.level().width();
        int height = band.level().height();
        int top = band.firstRow() * band.side();
        int rows = Math.min(band.rowCount() * band.side(), height - top);
        Fingerprint inputs = new Fingerprint()
                .add(band.encoding().quality())
                .add(band.encoding().srgb())
                .add(ByteBuffer.wrap(band.level().rgba(), 4 * top * width, 4 * rows * width));
        for (int row = 0; row < band.rowCount(); row++) {
            inputs.add(band.used().blocksInRow(band.firstRow() + row, band.side(), width, height));
        }
        return inputs.hex();
    }
}
