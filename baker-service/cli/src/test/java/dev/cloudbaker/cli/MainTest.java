package dev.cloudbaker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "uplod x | Did you mean upload?",
                "compare a.json | B.json",
                "compare missing.json b.json | missing.json: there is no such file",
                "compare @args.json b.json | @args.json: there is no such file",
                "upload x --type stage | environment, avatar",
                "upload missing.glb | missing.glb: there is no such file",
                "download neon --server localhost | http://localhost:8080",
                "download neon --out x.pck | --platform"
            })
    void aMistakeGetsOneLineAndExitTwo(String line, String words) {
        Outcome outcome = Outcome.of((Object[]) line.split(" "));
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains(words);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void ourOwnFaultGetsAStackTraceAndExitThree() {
        StringWriter err = new StringWriter();
        assertThat(Failures.report(new IllegalStateException("oops"), new PrintWriter(err)))
                .isEqualTo(3);
        assertThat(err.toString()).contains("not in your input", "oops", "at dev.cloudbaker");
    }

    @Test
    void aNameCannotSteerTheTerminal() {
        assertThat(Outcome.of("compare", "é\033[2J\n\233x.json", "b.json").err())
                .startsWith("baker: é?[2J ?x.json: ");
    }

    @Test
    void theHelpListsEverySubcommandAndEachHasItsOwn() {
        assertThat(Outcome.of().exit()).isEqualTo(2);
        String commands = Outcome.of("--help").out().split("Commands:", -1)[1];
        assertThat(commands.lines()
                        .filter(line -> line.matches("  \\w.*"))
                        .map(line -> line.strip().split(" ", 2)[0]))
                .contains("upload", "download", "compare")
                .allSatisfy(name -> assertThat(Outcome.of(name, "--help").out()).startsWith("Usage: baker " + name));
    }
}
