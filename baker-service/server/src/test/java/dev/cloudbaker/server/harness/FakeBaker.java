package dev.cloudbaker.server.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.server.sandbox.BakeLauncher;
import dev.cloudbaker.server.sandbox.Ending;
import dev.cloudbaker.server.sandbox.NoSandbox;
import dev.cloudbaker.server.sandbox.RunningBake;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * {@link FakeBake}'s class path, and the JVM's archive of it, made once a test run. The tests start hundreds of these
 * processes, and loading Jackson is most of what each does.
 */
public record FakeBaker(List<String> classpath, Path savedClasses) {
    /** A first version for both platforms, with nothing stated. */
    public static final BakeOrder ORDER = new BakeOrder(
            "mod",
            1,
            null,
            null,
            null,
            List.of(Platform.values()),
            Profiles.defaults(),
            new BakeOrder.Hosting(null, null, null));

    private static FakeBaker shared;

    public static synchronized FakeBaker shared() throws IOException {
        if (shared == null) {
            shared = make(Files.createTempDirectory(Path.of("target").toAbsolutePath(), "fake-baker"));
        }
        return shared;
    }

    private static FakeBaker make(Path folder) throws IOException {
        List<String> classpath = new ArrayList<>();
        for (Class<?> type : List.of(
                FakeBake.class, JobFolder.class, Pack.class, JsonNode.class, JsonParser.class, JsonValue.class)) {
            classpath.add(jarOf(type, folder).toString());
        }
        FakeBaker baker = new FakeBaker(classpath, folder.resolve("classes.jsa"));
        JobFolder job = new JobFolder(Files.createDirectory(folder.resolve("job")));
        Files.createDirectory(job.output());
        Files.createFile(Files.createDirectory(job.upload()).resolve("stage.glb"));
        Files.write(job.order(), Json.bytes(ORDER));
        var program = new BakeLauncher.Program(
                Path.of(System.getProperty("java.home")),
                List.of("-XX:TieredStopAtLevel=1", "-XX:ArchiveClassesAtExit=" + baker.savedClasses()),
                classpath,
                null,
                FakeBake.class.getName());
        try (RunningBake bake = new BakeLauncher(
                        new NoSandbox(), program, new BakeLauncher.Caps(Service.PATIENCE, 1L << 30, 1L << 30))
                .start(job)) {
            bake.begin();
            assertThat(bake.awaitEnding(Service.PATIENCE)).as(bake::lastOutput).contains(new Ending.Baked());
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
        return baker;
    }

    /** The JVM saves no class from a folder. */
    private static Path jarOf(Class<?> type, Path folder) {
        Path source = Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
        if (!Files.isDirectory(source)) {
            return source;
        }
        Path jar = folder.resolve(type.getSimpleName() + ".jar");
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "c0f", jar.toString(), "-C", source.toString(), "."))
                .isZero();
        return jar;
    }
}
