package dev.cloudbaker.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private final StringWriter screen = new StringWriter();

    @Test
    void itRedrawsOneLineOnlyOnAChangeAndLeavesItBlank() {
        try (ProgressBar bar = new ProgressBar(new PrintWriter(screen))) {
            bar.show("textures", 0.5);
            bar.show("textures", 0.501);
        }
        String line = "[##############--------------]  50% textures";
        assertThat(screen).hasToString("\r" + line + "\r\r" + " ".repeat(line.length()) + "\r");
    }

    @Test
    void itIsSilentOffATerminal() {
        try (ProgressBar bar = ProgressBar.on(new PrintWriter(screen))) {
            bar.showBytes("pack", 1, 2);
        }
        assertThat(screen).hasToString("");
    }
}
