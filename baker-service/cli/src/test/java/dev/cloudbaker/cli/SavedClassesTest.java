package dev.cloudbaker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the archive's real scripts, with a Java that prints its arguments and saves an empty file of classes. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 2, unit = TimeUnit.MINUTES)
class SavedClassesTest {
    private static final String USES = "-XX:SharedArchiveFile=";

    @TempDir
    Path folder;

    private Path jar;

    @BeforeEach
    void unpack() throws IOException {
        Path scripts = Prerequisites.root().resolve("baker-service/cli/src/dist/bin");
        write("my baker/bin/baker", Files.readString(scripts.resolve("baker")));
        write("my baker/bin/save-classes", Files.readString(scripts.resolve("save-classes")));
        jar = write("my baker/lib/baker.jar", "");
        write("jdk/bin/java", """
                #!/bin/sh
                case $1 in -XX:ArchiveClassesAtExit=*) echo >>"$JAVA_HOME/saves"; : >"${1#*=}" ;; esac
                echo "$* service=${BAKER_BAKE_SAVED_CLASSES-}"
                """);
    }

    @Test
    void theFirstUseSavesThemOnceForTheCommandAndTheServiceUntilTheJarsChange() throws Exception {
        awaitUse();
        assertThat(run("serve")).contains("service=" + folder.resolve("cache/cloud-baker/classes/bake-"));
        assertThat(Files.readAllLines(folder.resolve("jdk/saves"))).hasSize(1);

        Files.writeString(jar, "a new release");
        awaitUse();
        assertThat(Files.readAllLines(folder.resolve("jdk/saves"))).hasSize(2);
    }

    @Test
    void noneAreTakenFromAFolderThatOthersCanWriteTo() throws Exception {
        awaitUse();
        Files.setPosixFilePermissions(
                folder.resolve("cache/cloud-baker/classes"), PosixFilePermissions.fromString("rwxrwxrwx"));

        assertThat(run("bake")).contains("baker.jar bake").doesNotContain(USES);
    }

    @Test
    void aCacheThatCannotBeMadeOnlyCostsTime() throws Exception {
        write("cache", "a file");

        assertThat(run("bake")).startsWith("-XX:").contains("baker.jar bake").doesNotContain(USES);
    }

    private void awaitUse() throws Exception {
        while (!run("bake").contains(USES)) {
            Thread.sleep(50);
        }
    }

    private String run(String command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(folder.resolve("my baker/bin/baker").toString(), command).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
