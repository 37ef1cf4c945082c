package dev.cloudbaker.loader.monitor;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes a play in the Trace Event Format, which Perfetto and chrome://tracing open. Its times are microseconds. */
final class ChromeTrace {
    private ChromeTrace() {}

    static void write(Path file, TraceBuffer trace, List<String> names, List<TimedStrike> strikes, long origin)
            throws IOException {
        try (JsonGenerator json = Json.MAPPER.createGenerator(Files.newOutputStream(file))) {
            json.writeStartObject();
            json.writeStringField("displayTimeUnit", "ms");
            json.writeObjectField("otherData", Map.of("droppedEvents", trace.dropped));
            json.writeArrayFieldStart("traceEvents");
            begin(json, "thread_name", "M", 0);
            json.writeObjectField("args", Map.of("name", "frame thread"));
            json.writeEndObject();
            // Backwards, because a viewer needs a parent before a child that starts at the same instant.
            for (int event = trace.size - 1; event >= 0; event--) {
                begin(json, names.get(trace.scopes[event]), "X", trace.starts[event] - origin);
                json.writeNumberField("dur", (trace.ends[event] - trace.starts[event]) / 1e3);
                json.writeEndObject();
            }
            for (TimedStrike timed : strikes) {
                begin(json, "strike", "i", timed.endedAt() - origin);
                json.writeStringField("s", "p");
                json.writeObjectField("args", timed.strike());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
    }

    private static void begin(JsonGenerator json, String name, String phase, long nanos) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", name);
        json.writeStringField("ph", phase);
        json.writeNumberField("pid", 1);
        json.writeNumberField("tid", 1);
        json.writeNumberField("ts", nanos / 1e3);
    }
}
