package dev.cloudbaker.server.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pack.profile.Rule;
import dev.cloudbaker.server.harness.FakeOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever a bake process writes, only what was ordered gets as far as the key. */
class OutputChecksTest {
    private static final Bake BAKE = new Bake(1, 1, "stage", 2, "owner", false, "", "stage.glb", null, null, null);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "other-mod, another mod or version",
        "other-version, another mod or version",
        "other-platform, pc.pck is for another platform",
        "pack-padded, pc.pck is padded out",
        "pack-missing, pc.pck is missing",
        "pack-is-link, not an ordinary file",
        "scene-is-program, scene.glb.zst is not what its name says",
        "unknown-entry, 'holds thumbnail.tres, which is not a kind of entry'",
        "picture-outside, names a picture ../order.json",
        "report-incomplete, report is incomplete",
        "understate, report does not describe"
    })
    void aLieIsFound(String act, String fault) {
        assertThatThrownBy(() -> brokenRules(act, 1000))
                .isInstanceOf(BadOutput.class)
                .hasMessageContaining(fault);
    }

    @Test
    void aViolationThatTheReportHidesStillHoldsThePack() throws Exception {
        assertThat(brokenRules("hide-violation", 200_000)).containsExactly(Set.of(Rule.TRIANGLES), Set.of());
    }

    private List<Set<Rule>> brokenRules(String act, long triangles) throws IOException, BadOutput {
        JobFolder job = new JobFolder(folder);
        Properties script = new Properties();
        script.putAll(Map.of("act", act, "triangles", Long.toString(triangles)));
        Report report = new FakeOutput(BAKE.order(Profiles.defaults(), new BakeOrder.Hosting(null, null, null)), script)
                .write(Files.createDirectory(job.output()));
        Outputs.namesIn(job);
        List<Set<Rule>> broken = new ArrayList<>();
        for (Platform platform : Platform.values()) {
            Pack pack = PackCheck.open(job.output().resolve(platform.packFileName()), platform, BAKE, report);
            broken.add(PackCheck.brokenRules(
                            pack,
                            report.platforms().get(platform),
                            Profiles.defaults().of(platform))
                    .keySet());
        }
        return broken;
    }
}
