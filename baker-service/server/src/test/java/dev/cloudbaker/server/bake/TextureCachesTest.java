package dev.cloudbaker.server.bake;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextureCachesTest {
    private static final int ENTRY_BYTES = 10_000;

    @TempDir
    Path folder;

    @Test
    void theOldestEntriesGoFirstWithinACreatorAndThenOverall() throws IOException {
        TextureCaches caches = new TextureCaches(folder.resolve("cache"), 2 * ENTRY_BYTES, 3 * ENTRY_BYTES);
        List<String> owners = List.of("b", "b", "a", "a", "a");
        for (int age = 0; age < owners.size(); age++) {
            Path entry = Files.write(caches.of(owners.get(age)).resolve("entry" + age), new byte[ENTRY_BYTES]);
            Files.setLastModifiedTime(entry, FileTime.fromMillis(age * 1000L));
        }

        caches.trim("a");

        assertThat(caches.of("a").toFile().list()).containsExactlyInAnyOrder("entry3", "entry4");
        assertThat(caches.of("b").toFile().list()).containsExactly("entry1");
    }

    @Test
    void aLinkThatABakePlantedIsNotFollowed() throws IOException {
        TextureCaches caches = new TextureCaches(folder.resolve("cache"), 0, 0);
        Path outside =
                Files.write(Files.createDirectory(folder.resolve("outside")).resolve("file"), new byte[ENTRY_BYTES]);
        Files.createSymbolicLink(caches.of("a").resolve("link"), outside.getParent());

        caches.trim("a");

        assertThat(caches.of("a")).isEmptyDirectory();
        assertThat(outside).exists();
    }
}
