package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.io.WholeFile;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Encoded textures, by a hash of all that decides their bytes. Bakes may share a folder: an entry appears whole, and
 * ends in a seal over its key and content. A cache that cannot be read or written only costs time. Whoever can write to
 * the folder decides what bakes get from it, so each creator has their own.
 */
final class TextureCache {
    /** Raise it with any change to the bytes that a job gives: in decoding, filtering or encoding. */
    static final int ENCODER_VERSION = 6;

    private static final String SUFFIX = ".texture";
    private static final int SEAL_BYTES = 64;

    /** An entry, or one that was being written. A file of any other name is not ours. */
    private static final Pattern OURS = Pattern.compile(
            "(\\p{XDigit}{64}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12})" + Pattern.quote(SUFFIX));

    private final Path folder;
    private final long capacityBytes;

    TextureCache(Path folder, long capacityBytes) {
        this.folder = folder;
        this.capacityBytes = capacityBytes;
    }

    static String key(TextureJob job, UsedArea used, TextureTarget target) {
        String identity = Stream.of(
                        ENCODER_VERSION,
                        job.image().contentKey(),
                        job.role(),
                        job.alphaMode(),
                        Float.floatToIntBits(job.alphaCutoff()),
                        job.sampler().wrapS(),
                        job.sampler().wrapT(),
                        job.sampler().nearest(),
                        job.sampler().isAtlasPage(),
                        used.contentKey(),
                        target.width(),
                        target.height(),
                        target.format(),
                        target.quality())
                .map(Object::toString)
                .collect(Collectors.joining(" "));
        return Digests.sha256(StandardCharsets.UTF_8.encode(identity));
    }

    Optional<byte[]> find(String key) {
        Path entry = folder.resolve(key + SUFFIX);
        try {
            byte[] sealed = Files.readAllBytes(entry);
            byte[] texture = Arrays.copyOf(sealed, Math.max(0, sealed.length - SEAL_BYTES));
            if (!Arrays.equals(sealed, texture.length, sealed.length, seal(key, texture), 0, SEAL_BYTES)) {
                return Optional.empty();
            }
            Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
            return Optional.of(texture);
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    void store(String key, byte[] texture) {
        try {
            WholeFile.write(
                    folder.resolve(key + SUFFIX),
                    WholeFile.of(List.of(ByteBuffer.wrap(texture), ByteBuffer.wrap(seal(key, texture)))));
        } catch (IOException unwritable) {
            // The next bake encodes it again.
        }
    }

    /** Deletes the entries that were used longest ago, until the rest fit. */
    void trim() {
        record Entry(File file, long used, long bytes) {}
        File[] files =
                folder.toFile().listFiles((parent, name) -> OURS.matcher(name).matches());
        List<Entry> newestFirst = Stream.of(files == null ? new File[0] : files)
                .map(file -> new Entry(file, file.lastModified(), file.length()))
                .sorted(Comparator.comparingLong(Entry::used).reversed())
                .toList();
        long total = 0;
        for (Entry entry : newestFirst) {
            total += entry.bytes();
            if (total > capacityBytes) {
                entry.file().delete();
            }
        }
    }

    private static byte[] seal(String key, byte[] texture) {
        ByteBuffer identity = StandardCharsets.US_ASCII.encode(key + Digests.sha256(ByteBuffer.wrap(texture)));
        return Digests.sha256(identity).getBytes(StandardCharsets.US_ASCII);
    }
}
