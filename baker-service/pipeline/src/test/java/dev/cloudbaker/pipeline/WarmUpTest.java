package dev.cloudbaker.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmUpTest {
    @TempDir
    Path folder;

    @Test
    void aJobGivesTheSameBytesBeforeDuringAndAfterAWarmUp() throws Exception {
        Path upload = WarmUpModel.write(folder);
        byte[] before = bake(upload, "before");
        FutureTask<Void> warming = new FutureTask<>(() -> {
            new WarmUp().run();
            return null;
        });
        new Thread(warming).start();

        byte[] during = bake(upload, "during");
        warming.get();

        assertThat(during).isEqualTo(before);
        assertThat(bake(upload, "after")).isEqualTo(before);
    }

    private byte[] bake(Path upload, String name) throws IOException {
        BakeOrder order =
                new BakeOrder(null, 1, null, ModType.AVATAR, null, List.of(Platform.PC), Profiles.defaults(), null);
        Report report = new Baker(null, progress -> {}).bake(upload, order, folder.resolve(name));
        assertThat(report.source().triangles()).isEqualTo(3 * 3200);
        return Files.readAllBytes(folder.resolve(name).resolve("pc.pck"));
    }
}
