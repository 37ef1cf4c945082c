package dev.cloudbaker.pipeline.cache;

import dev.cloudbaker.pack.io.WholeFile;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A folder of what earlier bakes made. Bakes may share it: an entry appears whole, and ends in a checksum of its name
 * and content. A cache that cannot be read or written only costs time. Whoever can write to the folder decides what
 * bakes get from it, so each creator has their own. Any thread may use it.
 */
public final class BakeCache {
    /** Finds nothing and keeps nothing, without hashing anything. */
    public static final BakeCache NONE = new BakeCache(null, 0);

    private static final long CAPACITY_BYTES = 2L << 30;

    /** What an entry holds, which is also its file's ending. */
    public enum Kind {
        TEXTURE,
        BANDS,
        PREVIEW,
        VISIBILITY,
        LEVELS,
        SCENE,
        RESULT;

        String ending() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An entry, or one that was being written. A file of any other name is not ours. */
    private static final Pattern OURS =
            Pattern.compile("(\\.\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.)?\\p{XDigit}{64}\\.("
                    + Stream.of(Kind.values()).map(Kind::ending).collect(Collectors.joining("|")) + ")");

    private final @Nullable Path folder;
    private final long capacityBytes;

    BakeCache(@Nullable Path folder, long capacityBytes) {
        this.folder = folder;
        this.capacityBytes = capacityBytes;
    }

    /** With no folder, it is {@link #NONE}. */
    public static BakeCache in(@Nullable Path folder) {
        return folder == null ? NONE : new BakeCache(folder, CAPACITY_BYTES);
    }

    public boolean isKept() {
        return folder != null;
    }

    /** The key of what this build of the baker makes of some inputs. They must be all that decides it. */
    public String key(Consumer<Fingerprint> inputs) {
        if (!isKept()) {
            return "";
        }
        Fingerprint all = new Fingerprint().add(BakerBuild.FINGERPRINT);
        inputs.accept(all);
        return all.hex();
    }

    /** The bytes that were kept for these inputs, or else newly made ones, which are then kept. */
    public ByteBuffer get(Kind kind, Consumer<Fingerprint> inputs, Supplier<ByteBuffer> maker) {
        String key = key(inputs);
        return find(kind, key).orElseGet(() -> {
            ByteBuffer made = maker.get();
            store(kind, key, List.of(made));
            return made;
        });
    }

    /** An entry's content, from position 0 of its own array. */
    public Optional<ByteBuffer> find(Kind kind, String key) {
        if (folder == null) {
            return Optional.empty();
        }
        Path entry = folder.resolve(key + "." + kind.ending());
        try {
            byte[] sealed = Files.readAllBytes(entry);
            int length = Math.max(0, sealed.length - Integer.BYTES);
            ByteBuffer content = ByteBuffer.wrap(sealed, 0, length);
            if (!seal(entry, List.of(content)).equals(ByteBuffer.wrap(sealed, length, sealed.length - length))) {
                return Optional.empty();
            }
            Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
            return Optional.of(content.slice());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    /** Keeps the remaining bytes of some buffers as one entry. Their positions do not move. */
    public void store(Kind kind, String key, List<ByteBuffer> content) {
        if (folder == null) {
            return;
        }
        Path entry = folder.resolve(key + "." + kind.ending());
        List<ByteBuffer> sealed = new ArrayList<>(content);
        sealed.add(seal(entry, content));
        try {
            WholeFile.write(entry, WholeFile.of(sealed));
        } catch (IOException unwritable) {
            // The next bake makes it again.
        }
    }

    /** Deletes the entries that were used longest ago, until the rest fit. */
    public void trim() {
        record Entry(File file, long used, long bytes) {}
        File[] files = folder == null
                ? null
                : folder.toFile().listFiles((parent, name) -> OURS.matcher(name).matches());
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

    private static ByteBuffer seal(Path entry, List<ByteBuffer> content) {
        CRC32C checksum = new CRC32C();
        checksum.update(entry.getFileName().toString().getBytes(StandardCharsets.US_ASCII));
        content.forEach(piece -> checksum.update(piece.duplicate()));
        return ByteBuffer.allocate(Integer.BYTES).putInt(0, (int) checksum.getValue());
    }
}
