package dev.cloudbaker.pipeline.texture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.image.MemoryImage;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.RenderState.AlphaMode;
import dev.cloudbaker.pipeline.scene.Sampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextureCacheTest {
    @TempDir
    Path folder;

    private final AtomicInteger decodes = new AtomicInteger();
    private final Image image = new Image() {
        @Override
        public String name() {
            return "wall";
        }

        @Override
        public int width() {
            return 256;
        }

        @Override
        public int height() {
            return 192;
        }

        @Override
        public String contentKey() {
            return "wall";
        }

        @Override
        public Pixels decode() {
            decodes.incrementAndGet();
            return Pictures.grainy(256, 192, 1);
        }
    };

    @Test
    void bothPlatformsShareOneDecodeAndAHitNeedsNone() throws IOException {
        List<String> uncached = bake(new TextureBaker(BakeCache.NONE), ImageRole.COLOUR);
        assertThat(decodes).hasValue(1);

        assertThat(bake(cached(), ImageRole.COLOUR)).isEqualTo(uncached);
        assertThat(bake(cached(), ImageRole.COLOUR)).isEqualTo(uncached);
        assertThat(decodes).hasValue(2);
    }

    @Test
    void theSameImageInAnotherRoleIsAnotherEntry() throws IOException {
        bake(cached(), ImageRole.COLOUR);

        assertThat(bake(cached(), ImageRole.NORMAL))
                .isEqualTo(bake(new TextureBaker(BakeCache.NONE), ImageRole.NORMAL));
    }

    @Test
    void aTornOrMisplacedEntryIsEncodedAgain() throws IOException {
        List<String> expected = bake(cached(), ImageRole.COLOUR);
        List<Path> entries = entries();
        Files.copy(entries.get(0), entries.get(1), StandardCopyOption.REPLACE_EXISTING);
        Files.write(entries.get(0), Arrays.copyOf(Files.readAllBytes(entries.get(0)), 30));

        assertThat(bake(cached(), ImageRole.COLOUR)).isEqualTo(expected);
        assertThat(bake(cached(), ImageRole.COLOUR)).isEqualTo(expected);
        assertThat(decodes).hasValue(2);
    }

    @Test
    void aCacheThatCannotBeWrittenOnlyCostsTime() throws IOException {
        Files.writeString(folder.resolve("cache"), "not a folder");

        assertThat(bake(cached(), ImageRole.COLOUR))
                .isEqualTo(bake(new TextureBaker(BakeCache.NONE), ImageRole.COLOUR));
    }

    @Test
    void bakesThatShareAFolderOnAnyNumberOfThreadsGiveTheSameBytes() throws Exception {
        List<String> expected = bake(new TextureBaker(BakeCache.NONE), ImageRole.COLOUR);
        Callable<List<String>> bake = () -> bake(cached(), ImageRole.COLOUR);

        for (int threads : new int[] {5, 1}) {
            ForkJoinPool pool = new ForkJoinPool(threads);
            for (Future<List<String>> result : pool.invokeAll(List.of(bake, bake, bake))) {
                assertThat(result.get()).isEqualTo(expected);
            }
            pool.shutdown();
            assertThat(entries()).hasSize(2).allSatisfy(Files::delete);
        }
    }

    @Test
    void aRepaintedImageIsSearchedOnlyWhereItChangedAndGivesTheSameBytes() throws IOException {
        Pixels pixels = Pictures.grainy(512, 512, 1);
        long first = search(cached(), pixels, "first");
        Arrays.fill(pixels.rgba(), 0, 64, (byte) 255);

        assertThat(search(cached(), pixels, "second")).isPositive().isLessThan(first / 3);
        search(new TextureBaker(BakeCache.NONE), pixels, "afresh");
        assertThat(folder.resolve("second")).hasSameBinaryContentAs(folder.resolve("afresh"));
    }

    private long search(TextureBaker baker, Pixels pixels, String file) {
        TextureJob job = new TextureJob(
                new MemoryImage("wall", pixels),
                ImageRole.COLOUR,
                AlphaMode.OPAQUE,
                0.5f,
                Sampler.DEFAULT,
                List.of(),
                List.of(new TextureTarget(512, 512, TextureFormat.BC7, TextureQuality.NORMAL, folder.resolve(file))));
        return baker.bake(List.of(job), share -> {}).searchedBlocks();
    }

    private TextureBaker cached() {
        return new TextureBaker(BakeCache.in(folder.resolve("cache")));
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("cache"))) {
            return files.filter(file -> file.toString().endsWith(".texture")).toList();
        }
    }

    private List<String> bake(TextureBaker baker, ImageRole role) throws IOException {
        Path out = Files.createTempDirectory(folder, "out");
        List<TextureTarget> targets = List.of(
                new TextureTarget(256, 192, TextureFormat.BC7, TextureQuality.NORMAL, out.resolve("pc")),
                new TextureTarget(128, 96, TextureFormat.ASTC_6X6, TextureQuality.NORMAL, out.resolve("mobile")));
        baker.bake(
                List.of(new TextureJob(image, role, AlphaMode.OPAQUE, 0.5f, Sampler.DEFAULT, List.of(), targets)),
                share -> {});
        List<String> hashes = new ArrayList<>();
        for (TextureTarget target : targets) {
            hashes.add(Digests.sha256(target.file()));
        }
        return hashes;
    }
}
