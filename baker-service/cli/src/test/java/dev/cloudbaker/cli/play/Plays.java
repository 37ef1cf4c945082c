package dev.cloudbaker.cli.play;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.Outcome;
import dev.cloudbaker.loader.gl.EglContext;
import dev.cloudbaker.loader.gl.GlUnavailableException;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Bakes and plays through the command line. */
final class Plays {
    private Plays() {}

    static void requireOpenGl() {
        try {
            EglContext.open().close();
        } catch (GlUnavailableException e) {
            Prerequisites.require(false, "Mesa's EGL (" + e.getMessage() + ")");
        }
    }

    /** The mobile pack of an upload. */
    static Path bake(Path upload, Path out, Object... flags) {
        Outcome baked = Outcome.of(
                Stream.concat(Stream.of("bake", upload, "--platform", "mobile", "--out", out), Stream.of(flags))
                        .toArray());
        assertThat(baked.exit()).as(baked.err()).isIn(0, 1);
        return out.resolve("mobile.pck");
    }

    /** Plays headless, in a picture small enough for software OpenGL. */
    static Outcome play(List<Path> packs, Object... flags) {
        return Outcome.of(
                Stream.of(Stream.of("play", "--headless", "--size", "96x54"), packs.stream(), Stream.of(flags))
                        .flatMap(each -> each)
                        .toArray());
    }

    static JsonNode read(Path json) throws IOException {
        return Json.MAPPER.readTree(json.toFile());
    }
}
