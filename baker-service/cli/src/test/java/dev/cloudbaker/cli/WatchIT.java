package dev.cloudbaker.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.cloudbaker.testing.Prerequisites;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged command watches a folder, with its report open from disk in a browser. */
@Timeout(300)
class WatchIT {
    @TempDir
    Path folder;

    @Test
    void theOpenReportFollowsEachSaveAndSaysWhenOneCannotBeBaked() throws Exception {
        Path chromium = Prerequisites.program("chromium");
        Path mod = Files.createDirectory(folder.resolve("mod"));
        Files.writeString(mod.resolve("sail.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        Path settings = Files.writeString(mod.resolve("mod.json"), "{\"name\": \"First\"}");
        Path out = mod.resolve("out");
        ProcessBuilder command = new ProcessBuilder(
                        Prerequisites.root()
                                .resolve("baker-service/cli/target/dist/bin/baker")
                                .toString(),
                        "bake",
                        mod.toString(),
                        "--out",
                        out.toString(),
                        "--watch")
                .redirectErrorStream(true);
        command.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        Process baker = command.start();
        try (Playwright playwright = Playwright.create(
                        new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
                BufferedReader printed = baker.inputReader(StandardCharsets.UTF_8)) {
            PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
            Page page = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(chromium)
                            .setArgs(List.of("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")))
                    .newPage();
            Assertions.assertThat(round(printed)).contains("First");
            page.navigate(out.resolve("report.html").toUri().toString());
            page.locator("label[for=view-2]").click();

            Files.writeString(settings, "{\"name\": \"Second\"}");
            Assertions.assertThat(round(printed)).contains("Second");
            assertThat(page.locator("h1")).containsText("Second");
            assertThat(page.locator("#view-2")).isChecked();

            Files.writeString(settings, "{\"keep\": [\"<b>Mast\"]}");
            Assertions.assertThat(round(printed)).contains("baker: ", "Mast");
            assertThat(page.locator("#problem")).containsText("<b>Mast");
            assertThat(page.locator("h1")).containsText("Second");

            Files.writeString(settings, "{\"name\": \"Third\"}");
            Assertions.assertThat(round(printed)).contains("Third");
            assertThat(page.locator("h1")).containsText("Third");
            assertThat(page.locator("#problem")).isHidden();
        } finally {
            baker.destroy();
            baker.waitFor();
        }
        Assertions.assertThat(out.resolve("report.live")).doesNotExist();
    }

    /** What is printed until the command waits again. */
    private static String round(BufferedReader printed) {
        return printed.lines().takeWhile(line -> !line.startsWith("Watching")).collect(Collectors.joining("\n"));
    }
}
