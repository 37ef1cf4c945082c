package dev.cloudbaker.cli.godot;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs scripts/godot-play on a virtual display. */
final class GodotPlays {
    private GodotPlays() {}

    static Godot.Run play(List<Path> packs, String flags, Object... more) throws IOException, InterruptedException {
        return Godot.script("godot-play", words(packs, flags, more).toArray());
    }

    static Stream<?> words(List<Path> packs, String flags, Object... more) {
        return Stream.of(packs.stream(), Stream.of(("--headless " + flags).split(" ", -1)), Stream.of(more))
                .flatMap(each -> each);
    }

    static JsonNode read(Path json) throws IOException {
        return Json.MAPPER.readTree(json.toFile());
    }
}
