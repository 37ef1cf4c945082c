package dev.cloudbaker.server.bake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.job.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakeCachesTest {
    private static final int ENTRY_BYTES = 10_000;

    @TempDir
    Path folder;

    @Test
    void theOldestEntriesGoFirstWithinACreatorAndThenOverall() throws IOException {
        BakeCaches caches = new BakeCaches(folder.resolve("cache"), 2 * ENTRY_BYTES, 3 * ENTRY_BYTES);
        List<String> owners = List.of("b", "b", "a", "a", "a");
        for (int age = 0; age < owners.size(); age++) {
            Path entry = Files.write(caches.of(owners.get(age)).resolve("entry" + age), new byte[ENTRY_BYTES]);
            Files.setLastModifiedTime(entry, FileTime.from(Instant.now().minusSeconds(60L - age)));
        }

        caches.trim("a");

        assertThat(caches.of("a").toFile().list()).containsExactlyInAnyOrder("entry3", "entry4");
        assertThat(caches.of("b").toFile().list()).containsExactly("entry1");
    }

    @Test
    void anEntryThatNoBakeHasUsedFor30DaysGoesWhoeverBakesAndHoweverMuchRoomThereIs() throws IOException {
        BakeCaches caches = new BakeCaches(folder.resolve("cache"), Long.MAX_VALUE, Long.MAX_VALUE);
        for (int days : List.of(29, 31)) {
            Files.setLastModifiedTime(
                    Files.createFile(caches.of("a").resolve("days" + days)),
                    FileTime.from(Instant.now().minus(Duration.ofDays(days))));
        }

        caches.trim("b");

        assertThat(caches.of("a").toFile().list()).containsExactly("days29");
    }

    @Test
    void aJobIsLentOneCreatorsEntriesAndGivesBackOrdinaryFilesAlone() throws IOException {
        BakeCaches caches = new BakeCaches(folder.resolve("cache"), 0, 0);
        Files.writeString(caches.of("a").resolve("old"), "a's");
        Path others = Files.writeString(caches.of("b").resolve("secret"), "b's");
        JobFolder job = new JobFolder(Files.createDirectory(folder.resolve("job")));

        caches.lend("a", job);
        assertThat(job.cache().toFile().list()).containsExactly("old");
        Files.writeString(job.cache().resolve("new"), "new");
        Files.createSymbolicLink(job.cache().resolve("link"), others);
        Files.createDirectory(job.cache().resolve("folder"));
        caches.takeBack("a", job);
        assertThat(caches.of("a").toFile().list()).containsExactlyInAnyOrder("old", "new");

        JobFolder swapped = new JobFolder(Files.createDirectory(folder.resolve("swapped")));
        Files.createSymbolicLink(swapped.cache(), caches.of("b"));
        caches.takeBack("a", swapped);
        assertThat(others)
                .as("a cache that was swapped for a link to another's")
                .exists();
    }

    @Test
    void aLinkThatABakePlantedIsNotFollowed() throws IOException {
        BakeCaches caches = new BakeCaches(folder.resolve("cache"), 0, 0);
        Path outside =
                Files.write(Files.createDirectory(folder.resolve("outside")).resolve("file"), new byte[ENTRY_BYTES]);
        Files.createSymbolicLink(caches.of("a").resolve("link"), outside.getParent());

        caches.trim("a");

        assertThat(caches.of("a")).isEmptyDirectory();
        assertThat(outside).exists();
    }
}
