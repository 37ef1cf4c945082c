package dev.cloudbaker.cli.godot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the add-on's own tests, and its lint, in the engine. */
class AddOnTest {
    @BeforeAll
    static void requireGodot() {
        Godot.require();
    }

    @Test
    void itsTestsPass() throws IOException, InterruptedException {
        assertPassed(Godot.script("godot-test", "--packs", GodotPacks.folder()));
    }

    @Test
    void aSkinsReportSaysThatItsMorphTargetsStayStill() throws IOException {
        assertThat(GodotPacks.folder().resolve("rig-skin/report.json"))
                .content()
                .contains("In Godot, a skin's morph targets stay at 0");
    }

    /** Software Vulkan is too slow for all of them. */
    @Test
    void thoseThatDependMostOnTheRendererPassOnVulkanToo() throws IOException, InterruptedException {
        assertPassed(Godot.script(
                "godot-test",
                "--packs",
                GodotPacks.folder(),
                "--renderer",
                "mobile",
                "late_times",
                "in_turned_lanes",
                "joints_bend"));
    }

    private static void assertPassed(Godot.Run run) {
        assertThat(run.exit()).as(run.output()).isZero();
        // Whatever leaks is printed after that line.
        assertThat(run.output()).containsPattern("(?m)^[1-9]\\d* passed, 0 failed\\s*\\z");
    }
}
