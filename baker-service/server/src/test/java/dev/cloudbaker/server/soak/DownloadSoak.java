package dev.cloudbaker.server.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.api.VersionState;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A hundred players download at once, round after round, while a bake runs. {@code scripts/soak} runs it. */
class DownloadSoak {
    private static final int PLAYERS = 100;
    private static final int ROUNDS = 5;
    private static final int PACK_BYTES = 10_000_000;

    /** A fiftieth of what a round sends: a service that buffered downloads would pass it at once. */
    private static final long MOST_GROWTH = 20_000_000;

    @Test
    void everyDownloadIsWholeAndMemoryStaysFlat(@TempDir Path data) throws Exception {
        ExecutorService players = Executors.newFixedThreadPool(PLAYERS);
        try (Service service = Service.start(data, Map.of())) {
            Client creator = service.creator();
            String route = "/mods/" + creator.bake("bytes=" + PACK_BYTES).id() + "/versions/1/packs/pc";
            CRC32 expected = new CRC32();
            expected.update(service.anyone().get(route).expect(200).bytes());
            UploadReceipt baking = creator.upload("act=hang", Map.of());
            creator.awaitBaking(baking);

            List<Long> resident = new ArrayList<>(List.of(residentBytes(service)));
            Callable<Long> download = () -> checksum(service.address().resolve("/api/v1" + route));
            for (int round = 0; round < ROUNDS; round++) {
                for (Future<Long> received : players.invokeAll(Collections.nCopies(PLAYERS, download))) {
                    assertThat(received.get()).isEqualTo(expected.getValue());
                }
                resident.add(residentBytes(service));
            }

            System.out.printf(
                    "Soak, downloads: %d whole; resident MB before and after each round: %s%n",
                    PLAYERS * ROUNDS,
                    resident.stream().map(bytes -> bytes / 1_000_000).toList());
            assertThat(creator.status(baking).state()).isEqualTo(VersionState.BAKING);
            // The first round starts the threads.
            assertThat(resident.get(ROUNDS) - resident.get(1)).isLessThan(MOST_GROWTH);
        } finally {
            players.shutdownNow();
        }
    }

    private static long checksum(URI address) throws IOException {
        CRC32 checksum = new CRC32();
        byte[] buffer = new byte[1 << 17];
        try (InputStream in = address.toURL().openStream()) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                checksum.update(buffer, 0, read);
            }
        }
        return checksum.getValue();
    }

    private static long residentBytes(Service service) throws IOException {
        String status = Files.readString(Path.of("/proc/" + service.process().pid() + "/status"));
        return Long.parseLong(status.replaceAll("(?s).*VmRSS:\\s+(\\d+).*", "$1")) * 1024;
    }
}
