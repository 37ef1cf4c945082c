package dev.cloudbaker.pipeline;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.report.PlatformReport;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.api.Licence;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.io.MappedFile;
import dev.cloudbaker.pack.io.WholeFile;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.read.intake.Upload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The whole result of a model's latest bake. When no more has changed than the mod's name, author, description, id or
 * version, its packs are labelled anew and nothing else is done.
 */
final class CachedResult {
    /** A result that is larger would push much else out of the cache, and is read back into the heap. */
    private static final long LARGEST_BYTES = 128L << 20;

    /**
     * What an entry starts with, after its own length. The files follow in its order.
     *
     * @param fingerprint of what the bake consulted
     * @param files the length of each, by its path among the results
     */
    record Header(Upload.Consulted consulted, String fingerprint, SortedMap<String, Integer> files) {}

    private final Job job;
    private final BakeCache cache;
    private final String key;

    /** Made before the bake, whose notes so far are among its inputs. */
    CachedResult(Job job) {
        this.job = job;
        this.cache = job.cache();
        BakeOrder order = job.order();
        key = cache.key(inputs -> {
            inputs.add(job.upload().settings())
                    .add(String.valueOf(job.knownType()))
                    .add(job.wantsFit())
                    .add(order.hosting() != null)
                    .add(order.platforms().toString())
                    .add(ByteBuffer.wrap(Json.bytes(order.profile())))
                    .add(job.notes().list().toString());
            job.upload().contents().forEach(file -> inputs.add(file.name()));
        });
    }

    /** Writes the earlier results under the mod's present identity, if they still hold, but for the report's own files. */
    Optional<Report> restore() throws IOException {
        Map<String, ByteBuffer> files = find();
        if (files.isEmpty()) {
            return Optional.empty();
        }
        Report earlier = read(Objects.requireNonNull(files.remove(JobFolder.REPORT)), Report.class);
        Licence licence = earlier.details().licence();
        ModIdentity identity = job.modelIdentity(earlier.mod().type(), licence);
        Map<Platform, PlatformReport> reports = new EnumMap<>(earlier.platforms());
        for (Platform platform : job.order().platforms()) {
            Path old = job.folder().folder("earlier").resolve(platform.packFileName());
            WholeFile.of(List.of(Objects.requireNonNull(files.remove(platform.packFileName()))))
                    .writeTo(old);
            Pack.open(old).copyAs(identity, job.packFile(platform));
            long bytes = Files.size(job.packFile(platform));
            PlatformReport report = Objects.requireNonNull(reports.get(platform));
            // What a report says of a download that is too large depends on its size.
            if (!job.order().profile().of(platform).allows(Rule.DOWNLOAD_SIZE, Math.max(bytes, report.packBytes()))) {
                return Optional.empty();
            }
            reports.put(platform, report.withPackBytes(bytes));
        }
        for (Map.Entry<String, ByteBuffer> file : files.entrySet()) {
            WholeFile.write(job.folder().results().resolve(file.getKey()), WholeFile.of(List.of(file.getValue())));
        }
        return Optional.of(new Report(
                earlier.baker(),
                identity,
                job.details(licence),
                earlier.source(),
                reports,
                earlier.charts(),
                earlier.pictures(),
                earlier.notes()));
    }

    /** Keeps a bake's report, and the results that it has written. */
    void store(Report report) throws IOException {
        if (!cache.isKept()) {
            return;
        }
        SortedMap<String, ByteBuffer> files = new TreeMap<>();
        files.put(JobFolder.REPORT, ByteBuffer.wrap(Json.bytes(report)));
        for (String name : job.folder().resultNames()) {
            files.put(name, MappedFile.read(job.folder().results().resolve(name)));
        }
        if (files.values().stream().mapToLong(ByteBuffer::remaining).sum() > LARGEST_BYTES) {
            return;
        }
        SortedMap<String, Integer> lengths = new TreeMap<>();
        files.forEach((name, content) -> lengths.put(name, content.remaining()));
        Upload.Consulted consulted = job.upload().consulted();
        byte[] header = Json.bytes(new Header(consulted, job.upload().fingerprint(consulted), lengths));
        List<ByteBuffer> entry = new ArrayList<>(
                List.of(ByteBuffer.allocate(Integer.BYTES).putInt(0, header.length), ByteBuffer.wrap(header)));
        entry.addAll(files.values());
        cache.store(BakeCache.Kind.RESULT, key, entry);
    }

    /** The earlier results by name, or none if a file that their bake consulted has changed. */
    private Map<String, ByteBuffer> find() throws IOException {
        Map<String, ByteBuffer> files = new TreeMap<>();
        ByteBuffer entry = cache.find(BakeCache.Kind.RESULT, key).orElse(null);
        if (entry != null) {
            Header header = read(take(entry, entry.getInt()), Header.class);
            if (header.fingerprint().equals(job.upload().fingerprint(header.consulted()))) {
                header.files().forEach((name, length) -> files.put(name, take(entry, length)));
            }
        }
        return files;
    }

    private static ByteBuffer take(ByteBuffer entry, int length) {
        ByteBuffer taken = entry.slice(entry.position(), length);
        entry.position(entry.position() + length);
        return taken;
    }

    private static <T> T read(ByteBuffer json, Class<T> type) throws IOException {
        return Json.MAPPER.readValue(new ByteBufferBackedInputStream(json), type);
    }
}
