package dev.cloudbaker.pipeline.fuzz;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads a fuzzer's bytes as edits to a sound document. Flipping its bytes instead would rarely get past the syntax. */
final class JsonEdits {
    private static final int BYTES_PER_EDIT = 4;
    private static final int MOST_EDITS = 12;
    private static final String AWKWARD = """
            [null, true, false, "", "x", "CUBICSPLINE", "BLEND", [], {}, [[]], [null], -1, -1000, 0.5, -0.5, 1e-30, 255,
             1001, 65536, 1e6, 9e8, -9e8, 1e30, 1e308, -1e308, 2147483647, 4294967296, 5120, 5122, 5125]
            """;

    private final JsonNode sound;
    private final JsonNode awkward;
    private final List<JsonPointer> places = new ArrayList<>();

    JsonEdits(byte[] document) {
        try {
            sound = Json.MAPPER.readTree(document);
            awkward = Json.MAPPER.readTree(AWKWARD);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        collect(sound, JsonPointer.empty());
    }

    /** Each edit picks a place, and removes it or puts there a small number, an awkward value or another part. */
    JsonNode apply(byte[] edits) {
        JsonNode document = sound.deepCopy();
        ByteBuffer bytes = ByteBuffer.wrap(edits, 0, Math.min(edits.length, BYTES_PER_EDIT * MOST_EDITS));
        while (bytes.remaining() >= BYTES_PER_EDIT) {
            JsonPointer place = places.get(bytes.getChar() % places.size());
            int choice = bytes.getChar();
            JsonNode value =
                    switch (choice % 4) {
                        case 0 -> null;
                        case 1 -> JsonNodeFactory.instance.numberNode(choice / 4 % 12);
                        case 2 -> awkward.get(choice / 4 % awkward.size()).deepCopy();
                        default ->
                            sound.at(places.get(choice / 4 % places.size())).deepCopy();
                    };
            put(document.at(place.head()), place.last(), value);
        }
        return document;
    }

    private static void put(JsonNode parent, JsonPointer step, JsonNode value) {
        int index = step.getMatchingIndex();
        if (parent instanceof ObjectNode object && value == null) {
            object.remove(step.getMatchingProperty());
        } else if (parent instanceof ObjectNode object) {
            object.set(step.getMatchingProperty(), value);
        } else if (parent instanceof ArrayNode array && array.has(index) && value == null) {
            array.remove(index);
        } else if (parent instanceof ArrayNode array && array.has(index)) {
            array.set(index, value);
        }
    }

    private void collect(JsonNode node, JsonPointer place) {
        if (!place.matches()) {
            places.add(place);
        }
        node.properties().forEach(field -> collect(field.getValue(), place.appendProperty(field.getKey())));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            collect(node.get(i), place.appendIndex(i));
        }
    }
}
