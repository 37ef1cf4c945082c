package dev.cloudbaker.server.bake;

import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.server.sandbox.ResourceUse;
import dev.cloudbaker.server.setup.DataFolder;
import dev.cloudbaker.server.setup.Settings;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/** This worker's caches of earlier bakes' work. Each creator has their own, so none can plant what another's bake uses. */
@Singleton
class BakeCaches {
    private static final Logger LOG = Logger.getLogger(BakeCaches.class);

    /** Entries hold packs and sources, so they must not outlast a withdrawn mod's files. A bake touches what it uses. */
    private static final Duration LONGEST_UNUSED = Duration.ofDays(30);

    private final Path root;
    private final long bytesPerCreator;
    private final long totalBytes;

    @Inject
    BakeCaches(DataFolder data, Settings settings) {
        this(
                data.bakeCaches(),
                settings.bake().cachePerCreator().asLongValue(),
                settings.bake().cacheTotal().asLongValue());
    }

    BakeCaches(Path root, long bytesPerCreator, long totalBytes) {
        this.root = root;
        this.bytesPerCreator = bytesPerCreator;
        this.totalBytes = totalBytes;
    }

    /** A worker that gets no bake must let entries go too. */
    void trimHourly(@Observes StartupEvent started) {
        Thread trimmer = new Thread(
                () -> {
                    while (!Thread.currentThread().isInterrupted()) {
                        trim(root, totalBytes);
                        LockSupport.parkNanos(Duration.ofHours(1).toNanos());
                    }
                },
                "cache-trim");
        trimmer.setDaemon(true);
        trimmer.start();
    }

    Path of(String creatorId) throws IOException {
        return Files.createDirectories(root.resolve(creatorId));
    }

    /**
     * Puts a creator's entries in a job's folder, as hard links: its process may have started before anyone knew whose job
     * it would get, and a sandbox's mounts are fixed by then.
     */
    void lend(String creatorId, JobFolder job) throws IOException {
        Files.createDirectory(job.cache());
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(of(creatorId))) {
            for (Path entry : entries) {
                try {
                    Files.createLink(job.cache().resolve(entry.getFileName()), entry);
                } catch (IOException e) {
                    // It was just trimmed, or this disk has no links. The bake does that work again.
                    LOG.debugf("%s is not lent: %s", entry, e);
                }
            }
        }
    }

    /** Keeps what a process that has ended left in its cache: ordinary files alone, since it may have planted links. */
    void takeBack(String creatorId, JobFolder job) {
        if (!Files.isDirectory(job.cache(), LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(job.cache())) {
            Path kept = of(creatorId);
            for (Path entry : entries) {
                if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
                    Files.move(entry, kept.resolve(entry.getFileName()), StandardCopyOption.ATOMIC_MOVE);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            LOG.warnf("A bake's additions to its cache were not all kept: %s", e);
        }
    }

    /** Deletes the oldest entries until a creator's cache, and all together, are within their bounds and their age. */
    void trim(String creatorId) {
        trim(root.resolve(creatorId), bytesPerCreator);
        trim(root, totalBytes);
    }

    private static void trim(Path folder, long bound) {
        try {
            deleteOldest(folder, bound);
        } catch (IOException | UncheckedIOException e) {
            LOG.warnf("The bake cache could not be trimmed: %s", e);
        }
    }

    private static void deleteOldest(Path folder, long bound) throws IOException {
        Instant expired = Instant.now().minus(LONGEST_UNUSED);
        List<ResourceUse.Item> items = new ArrayList<>(ResourceUse.itemsUnder(folder));
        items.sort(Comparator.comparing(ResourceUse.Item::modified).reversed());
        long kept = 0;
        for (ResourceUse.Item item : items) {
            kept += item.bytes();
            if (kept > bound || item.modified().toInstant().isBefore(expired)) {
                Files.deleteIfExists(item.path());
            }
        }
    }
}
