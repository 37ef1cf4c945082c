package dev.cloudbaker.loader.analysis;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.loader.monitor.RunSummary;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A play as {@code baker play --json} writes it and {@code baker compare} reads it: the summary's fields, {@code
 * calibrationMs}, {@code setup}, and whatever else the game adds.
 *
 * @param calibrationMs the time of {@link Calibration} on that machine; 0 if it is not known
 * @param setup what must be equal for two runs to be compared, such as the renderer, resolution, view and difficulty
 */
public record RunFile(RunSummary summary, double calibrationMs, SortedMap<String, String> setup) {

    /** Adds this machine's calibration to a play that has just finished. */
    public static RunFile calibrated(RunSummary summary, Map<String, String> setup) {
        return new RunFile(summary, Calibration.measureMs(), new TreeMap<>(setup));
    }

    /** Writes the run with further top-level fields, such as {@code drawCalls}, from a record or a map. */
    public void write(Path file, Object more) throws IOException {
        ObjectNode json = Json.MAPPER.valueToTree(more);
        json.put("calibrationMs", calibrationMs);
        json.set("setup", Json.MAPPER.valueToTree(setup));
        json.setAll(Json.MAPPER.<ObjectNode>valueToTree(summary));
        Files.write(file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(json));
    }

    /** Reads a run, or throws with a message that names the file. */
    public static RunFile read(Path file) throws IOException {
        String notARun = file + " is not a run. Make one with baker play --json";
        if (Files.isDirectory(file)) {
            throw new IOException(notARun);
        }
        try (InputStream in = Files.newInputStream(file)) {
            JsonNode json = Json.MAPPER.readTree(in);
            if (!json.path("frames").isInt()
                    || !json.path("frameMs").path("p50").isNumber()
                    || !json.path("packs").isArray()
                    || !json.path("scopes").isArray()) {
                throw new IOException(notARun);
            }
            SortedMap<String, String> setup = new TreeMap<>();
            json.path("setup").forEachEntry((name, value) -> setup.put(name, value.asText()));
            return new RunFile(
                    Json.MAPPER.treeToValue(json, RunSummary.class),
                    json.path("calibrationMs").asDouble(),
                    setup);
        } catch (JsonProcessingException e) {
            throw new IOException(notARun, e);
        }
    }
}
