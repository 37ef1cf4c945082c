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
        watch.awaitChange(false);

        Files.writeString(log, "ab");
        Files.writeString(out.resolve("report.json"), "a");
        FutureTask<Void> change = stillWaiting(watch, false);

        Files.writeString(folder.resolve("floor.png"), "a");
        change.get();
    }

    @Test
    void afterAFailedBakeAFileThatItNeverReadIsAChangeToo() throws Exception {
        Path texture = Files.writeString(folder.resolve("wall.png"), "too large");
        FutureTask<Void> change = stillWaiting(new FileWatch(folder, folder.resolve("out")), true);

        // The watching thread may start late.
        for (String content = ""; !change.isDone(); content += "a") {
            Files.writeString(texture, content);
            Thread.sleep(200);
        }
        change.get();
    }

    private static FutureTask<Void> stillWaiting(FileWatch watch, boolean ofAnyFile) {
        FutureTask<Void> change = new FutureTask<>(() -> {
            watch.awaitChange(ofAnyFile);
            return null;
        });
        new Thread(change).start();
        assertThatThrownBy(() -> change.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        return change;
    }
}
