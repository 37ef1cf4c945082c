package dev.cloudbaker.cli.bake;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class FileWatchTest {
    @TempDir
    Path folder;

    @Test
    void onlyAFileThatWasReadOrANewNameIsAChange() throws Exception {
        Path texture =
                Files.writeString(Files.createDirectory(folder.resolve(".art")).resolve("wall.png"), "a");
        Path log = Files.writeString(folder.resolve("bake.log"), "a");
        Path out = Files.createDirectory(folder.resolve("out"));
        FileWatch watch = new FileWatch(folder, out);
        watch.track(texture);

        // A save during the bake is not lost.
        Files.writeString(texture, "ab");
        watch.track(texture);
        watch.awaitChange();

        Files.writeString(log, "ab");
        Files.writeString(out.resolve("report.json"), "a");
        FutureTask<Void> change = new FutureTask<>(() -> {
            watch.awaitChange();
            return null;
        });
        new Thread(change).start();
        assertThatThrownBy(() -> change.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);

        Files.writeString(folder.resolve("floor.png"), "a");
        change.get();
    }
}
