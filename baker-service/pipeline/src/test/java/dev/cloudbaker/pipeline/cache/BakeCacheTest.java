package dev.cloudbaker.pipeline.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakeCacheTest {
    @TempDir
    Path folder;

    @Test
    void theEntriesThatWereUsedLongestAgoMakeRoom() throws IOException {
        BakeCache cache = new BakeCache(folder, 2500);
        List<String> keys = List.of("a".repeat(64), "b".repeat(64), "c".repeat(64));
        keys.forEach(key -> cache.store(BakeCache.Kind.LEVELS, key, List.of(ByteBuffer.allocate(1000))));
        Path foreign = Files.write(folder.resolve("brick.texture"), new byte[5000]);
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                Files.setLastModifiedTime(entry, FileTime.fromMillis(0));
            }
        }
        Predicate<String> isKept = key -> cache.find(BakeCache.Kind.LEVELS, key).isPresent();
        assertThat(List.of(keys.get(0), keys.get(2))).allMatch(isKept);

        cache.trim();

        assertThat(keys.stream().filter(isKept)).containsExactly(keys.get(0), keys.get(2));
        assertThat(foreign).exists();
    }

    @Test
    void valuesThatRunTogetherOrDifferPastTheFirstChunkHaveOtherFingerprints() {
        float[] late = new float[5000];
        late[4999] = -0f;
        assertThat(List.of(
                        new Fingerprint().add("ab").add("c").hex(),
                        new Fingerprint().add("a").add("bc").hex(),
                        new Fingerprint().add(new float[5000]).hex(),
                        new Fingerprint().add(late).hex()))
                .doesNotHaveDuplicates();
    }
}
