package dev.cloudbaker.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmUpTest {
    @Test
    void itsModelBakesAsEachTypeThatItIsOrderedAs(@TempDir Path folder) throws IOException {
        Path upload = WarmUpModel.write(folder);
        for (ModType type : Set.copyOf(WarmUp.ROUNDS)) {
            BakeOrder order = new BakeOrder(null, 1, null, type, null, List.of(Platform.PC), Profiles.defaults(), null);
            Report report = new Baker(null, progress -> {}).bake(upload, order, folder.resolve(type.id()));

            assertThat(report.source().triangles()).isEqualTo(3 * 3200);
            assertThat(report.platforms().get(Platform.PC).textureBytes()).isPositive();
        }
    }
}
