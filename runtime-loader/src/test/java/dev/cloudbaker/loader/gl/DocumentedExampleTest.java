package dev.cloudbaker.loader.gl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.loader.fixture.TinyShow;
import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example game of the developers' page. */
class DocumentedExampleTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    private Path source;

    @BeforeEach
    void extract() throws IOException {
        String page = Files.readString(Prerequisites.root().resolve("docs/game-developers.md"));
        int start = page.indexOf("import ");
        source = Files.writeString(folder.resolve("Game.java"), page.substring(start, page.indexOf("```", start)));
    }

    @Test
    void itCompilesAndIsThirtyLinesAtMost() throws IOException {
        assertThat(Files.readAllLines(source)).hasSizeLessThanOrEqualTo(30);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", CLASS_PATH, source.toString()))
                .isZero();
    }

    @Test
    void itPlaysASongInARealWindow() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path log = folder.resolve("log");
        Process game = new ProcessBuilder(
                        Prerequisites.program("xvfb-run").toString(),
                        "-a",
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        CLASS_PATH,
                        source.toString(),
                        TinyShow.song("tune", folder).toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(game.waitFor()).as(Files.readString(log)).isZero();
        assertThat(Files.readAllLines(log)).contains("0 first uses");
    }
}
