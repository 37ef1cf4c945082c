package dev.cloudbaker.pipeline.fuzz;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.pack.ktx.Ktx2Writer;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pipeline.Baker;
import dev.cloudbaker.pipeline.fixture.DemoSong;
import dev.cloudbaker.pipeline.fixture.Zips;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Png;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Small, sound files that fuzzing starts from. */
final class Samples {
    static final byte[] PNG = Png.encode(Pixels.blank(2, 2));
    static final byte[] GLTF = resource("fuzz/model.gltf");
    static final byte[] MAP = resource("fuzz/map.json");
    static final byte[] OGG = sealed(Arrays.copyOf(DemoSong.bytes(), 14_000));
    static final byte[] KTX2 =
            Ktx2Writer.write(TextureFormat.ASTC_6X6, true, 4, 4, Collections.nCopies(3, new byte[16]));
    static final Path SCRATCH = scratch();

    private static final int OGG_HEADER_BYTES = 27;
    private static final int OGG_FLAGS = 5;
    private static final int OGG_CHECKSUM = 22;
    private static final int OGG_LAST_PAGE = 4;
    private static final int OGG_POLYNOMIAL = 0x04C11DB7;

    private Samples() {}

    static byte[] resource(String name) {
        try (InputStream in = Samples.class.getResourceAsStream("/dev/cloudbaker/pipeline/" + name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] zip() throws IOException {
        Map<String, byte[]> entries =
                Map.of("mod/a.png", PNG, "mod/mod.json", "{\"ui\": \"a.png\"}".getBytes(StandardCharsets.UTF_8));
        return Files.readAllBytes(
                Zips.of(SCRATCH.resolve("sample.zip"), StandardCharsets.UTF_8, new TreeMap<>(entries)));
    }

    /** The sample model, baked for mobile. */
    static Path pack() throws IOException {
        Path pack = SCRATCH.resolve("sample/mobile.pck");
        if (!Files.exists(pack)) {
            bake(GLTF, pack.getParent());
        }
        return pack;
    }

    static void bake(byte[] gltf, Path output) throws IOException {
        BakeOrder order = new BakeOrder(null, 1, null, null, null, List.of(Platform.MOBILE), Profiles.defaults(), null);
        new Baker(null, progress -> {}).bake(Files.write(SCRATCH.resolve("model.gltf"), gltf), order, output);
    }

    /** An Ogg's whole pages with right checksums and a proper end, so that damage gets past the container. */
    static byte[] sealed(byte[] ogg) {
        ByteBuffer pages = ByteBuffer.wrap(ogg.clone()).order(ByteOrder.LITTLE_ENDIAN);
        int start = 0;
        for (int end = pageEnd(ogg, 0); end <= ogg.length; end = pageEnd(ogg, start)) {
            if (pageEnd(ogg, end) > ogg.length) {
                pages.put(start + OGG_FLAGS, (byte) (ogg[start + OGG_FLAGS] | OGG_LAST_PAGE));
            }
            pages.putInt(start + OGG_CHECKSUM, 0);
            int checksum = 0;
            for (int bit = 8 * start; bit < 8 * end; bit++) {
                checksum ^= bit % 8 == 0 ? pages.get(bit / 8) << 24 : 0;
                checksum = (checksum << 1) ^ (checksum < 0 ? OGG_POLYNOMIAL : 0);
            }
            pages.putInt(start + OGG_CHECKSUM, checksum);
            start = end;
        }
        return Arrays.copyOf(pages.array(), start);
    }

    private static int pageEnd(byte[] ogg, int start) {
        int lacing = start + OGG_HEADER_BYTES;
        int body = lacing > ogg.length ? lacing : lacing + (ogg[lacing - 1] & 0xFF);
        return body > ogg.length
                ? body
                : body + IntStream.range(lacing, body).map(i -> ogg[i] & 0xFF).sum();
    }

    private static Path scratch() {
        try {
            return Files.createTempDirectory("fuzz");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
