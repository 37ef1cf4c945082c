package dev.cloudbaker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real {@code ./baker} in a small checkout, with a Maven that only notes its arguments. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path source;
    private Path serverSource;

    @BeforeEach
    void checkOut() throws IOException {
        checkout = Files.createDirectory(folder.resolve("my check out"));
        Files.copy(
                Prerequisites.root().resolve("baker"), checkout.resolve("baker"), StandardCopyOption.COPY_ATTRIBUTES);
        source = write(checkout.resolve("pack-format/src/main/A.java"), "");
        serverSource = write(checkout.resolve("baker-service/server/src/main/B.java"), "");
        write(folder.resolve("command"), "#!/bin/sh\nprintf '%s|' \"$PWD\" \"$@\"; exit 1\n");
        write(folder.resolve("bin/mvn"), """
                #!/bin/sh
                echo "$*" >>../builds
                echo "Maven's chatter"
                [ ! -e ../broken ] || exit 1
                [ ! -e ../slow ] || sleep 1
                mkdir -p baker-service/cli/target/dist/bin
                cp ../command baker-service/cli/target/dist/bin/baker
                """);
    }

    @Test
    void itBuildsOnceAndPassesOnTheFolderArgumentsAndExitCode() throws Exception {
        assertThat(finish(start("bake", "a b", "*")).out()).isEqualTo(folder.toRealPath() + "|bake|a b|*|");
        Outcome second = finish(start("bake"));
        assertThat(second.exit()).isOne();
        assertThat(second.err()).isEmpty();
        assertThat(builds()).hasSize(1);
    }

    @Test
    void itBuildsAgainWhenASourceChangesOrGoes() throws Exception {
        finish(start("bake"));
        age();
        Files.writeString(source, "changed");
        finish(start("bake"));
        age();
        Files.delete(source);
        finish(start("bake"));
        assertThat(builds()).hasSize(3);
    }

    @Test
    void onlyServeBuildsTheService() throws Exception {
        finish(start("bake"));
        age();
        Files.writeString(serverSource, "changed");
        for (String command : List.of("bake", "serve", "serve", "bake")) {
            finish(start(command));
        }
        assertThat(builds())
                .extracting(build -> build.contains("-Dserver.skip"))
                .containsExactly(true, false);
    }

    @Test
    void twoAtOnceBuildOnce() throws Exception {
        write(folder.resolve("slow"), "");
        for (Process process : List.of(start("bake"), start("bake"))) {
            assertThat(finish(process).out()).endsWith("|bake|");
        }
        assertThat(builds()).hasSize(1);
    }

    @Test
    void aFailedBuildShowsItsLogAndIsTriedAgainEvenPastTheLockOfAKilledOne() throws Exception {
        Path broken = write(folder.resolve("broken"), "");
        Process first = start("bake");
        Outcome failed = finish(first);
        assertThat(failed.exit()).isEqualTo(3);
        assertThat(failed.err()).contains("Maven's chatter", "the build failed");
        Files.delete(broken);
        write(checkout.resolve("target/launcher.lock"), first.pid() + "\n");
        assertThat(finish(start("bake")).out()).endsWith("|bake|");
    }

    /** Puts the whole checkout in the past, so that the next edit is newer on any file system. */
    private void age() throws IOException {
        FileTime past = FileTime.from(Instant.EPOCH.plusSeconds(86_400));
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, past);
            }
        }
    }

    private Process start(String... args) throws IOException {
        ProcessBuilder launcher = new ProcessBuilder(
                Stream.concat(Stream.of(checkout.resolve("baker").toString()), Stream.of(args))
                        .toList());
        launcher.environment().merge("PATH", folder.resolve("bin").toString(), (rest, first) -> first + ":" + rest);
        return launcher.directory(folder.toFile()).start();
    }

    private static Outcome finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), out, err);
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(folder.resolve("builds"));
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text).toFile().setExecutable(true);
        return file;
    }
}
