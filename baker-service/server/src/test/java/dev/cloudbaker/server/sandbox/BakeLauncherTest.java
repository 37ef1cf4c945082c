package dev.cloudbaker.server.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.server.harness.FakeBake;
import dev.cloudbaker.server.harness.FakeBaker;
import dev.cloudbaker.server.harness.Service;
import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BakeLauncherTest {
    private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));
    private static final BakeLauncher.Caps CAPS = new BakeLauncher.Caps(Duration.ofMinutes(2), 256 << 20, 32 << 20);

    @TempDir
    Path folder;

    private int lentBytes;

    @Test
    void theCacheThatABakeIsLentDoesNotCountAsWritten() throws Exception {
        lentBytes = 40 << 20;

        assertThat(run(bubblewrap(), CAPS, "act=refuse\nmillis=300")).isInstanceOf(Ending.Refused.class);
    }

    @Test
    void aConfinedBakeReachesNeitherALoopbackPortNorAFileBesideItsFolder() throws Exception {
        Path file = Files.writeString(folder.resolve("secret"), "secret");
        try (ServerSocket port = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String script = "act=look-around\nport=" + port.getLocalPort() + "\nfile=" + file;

            assertThat(run(new NoSandbox(), CAPS, script))
                    .isEqualTo(new Ending.Refused("port=true file=true environment=[LC_ALL, MALLOC_ARENA_MAX]"));
            assertThat(run(bubblewrap(), CAPS, script))
                    .isEqualTo(new Ending.Refused(
                            "port=false file=false environment=[LC_ALL, LD_LIBRARY_PATH, MALLOC_ARENA_MAX, PWD]"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "fill-heap, 256 MiB of memory",
        "fill-native, 256 MiB of memory",
        "fill-disk, 32 MiB to disk",
        "crash, crashed"
    })
    void aBakeThatHitsACapOrCrashesFailsWithTheReason(String act, String reason) throws Exception {
        assertThat(run(bubblewrap(), CAPS, "act=" + act))
                .isInstanceOfSatisfying(
                        Ending.Failed.class,
                        failed -> assertThat(failed.reason()).contains(reason));
    }

    @Test
    void aBakeThatNeverEndsIsKilled() throws Exception {
        BakeLauncher.Caps brief = new BakeLauncher.Caps(Duration.ofSeconds(1), CAPS.memoryBytes(), CAPS.diskBytes());

        assertThat(run(new NoSandbox(), brief, "act=hang"))
                .isInstanceOfSatisfying(
                        Ending.Failed.class,
                        failed -> assertThat(failed.reason()).contains("longer than its limit of 1 seconds"));
    }

    private static Sandbox bubblewrap() throws IOException {
        return new Bubblewrap(
                Prerequisites.program("bwrap"), JAVA_HOME, FakeBaker.shared().classpath());
    }

    private Ending run(Sandbox sandbox, BakeLauncher.Caps caps, String script) throws Exception {
        JobFolder job = new JobFolder(Files.createTempDirectory(folder, "job"));
        Files.write(Files.createDirectory(job.cache()).resolve("lent"), new byte[lentBytes]);
        Files.writeString(Files.createDirectory(job.upload()).resolve("stage.glb"), script);
        // With this option the JVM fails, rather than do without the saved classes.
        var program = new BakeLauncher.Program(
                JAVA_HOME,
                List.of("-XX:TieredStopAtLevel=1", "-Xshare:on"),
                FakeBaker.shared().classpath(),
                FakeBaker.shared().savedClasses(),
                FakeBake.class.getName());
        // From a thread that then ends, as a pool's may.
        FutureTask<RunningBake> started = new FutureTask<>(() -> new BakeLauncher(sandbox, program, caps).start(job));
        new Thread(started).start();
        try (RunningBake bake = started.get()) {
            bake.begin();
            return bake.awaitEnding(Service.PATIENCE).orElseThrow();
        }
    }
}
