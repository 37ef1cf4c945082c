package dev.cloudbaker.pipeline.intake;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.json.Named;
import dev.cloudbaker.pack.manifest.Effect;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.outcome.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads {@code mod.json} token by token, so that every complaint can give its line. */
final class ModSpecReader {
    static final List<String> KEYS =
            List.of("name", "type", "author", "model", "thumbnail", "ui", "keep", "slots", "effects", "fit", "$schema");
    static final List<String> EFFECT_KEYS = List.of("name", "texture", "blend", "count", "lifetime");
    private static final int MOST_BYTES = 1_000_000;
    private static final int MOST_PARTICLES = 1_000_000;
    private static final int LONGEST_LIFETIME = 600;

    private final String fileName;
    private final JsonParser parser;
    private final Function<String, Optional<UploadFile>> lookUp;
    private final Set<String> missing = new LinkedHashSet<>();
    private final Set<String> effectNames = new LinkedHashSet<>();

    private ModSpecReader(String fileName, JsonParser parser, Function<String, Optional<UploadFile>> lookUp) {
        this.fileName = fileName;
        this.parser = parser;
        this.lookUp = lookUp;
    }

    /** Reads the file, and finds each path in it with {@code lookUp}. */
    static ModSpec read(UploadFile file, Function<String, Optional<UploadFile>> lookUp) {
        if (file.size() > MOST_BYTES) {
            throw Refusal.overLimit(file.name(), "it is larger than 1 MB", "Keep only the mod's settings in it");
        }
        try (JsonParser parser = Json.TYPED.createParser(new ByteBufferBackedInputStream(file.bytes()))) {
            return new ModSpecReader(file.name(), parser, lookUp).spec();
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            String problem = e.getOriginalMessage()
                    .replaceAll("(?s)\\s*(\\((start marker|for \\w+ starting) at|: enable `).*", "");
            throw Refusal.bad(
                    file.name(),
                    (place == null ? "" : "line " + place.getLineNr() + ": ") + "this is not valid JSON (" + problem
                            + ")",
                    "Check its commas, brackets and straight double quotes, write paths with /, and save it as UTF-8");
        } catch (IOException e) {
            throw Refusal.bad(file.name(), "it is not text", "Save it as UTF-8");
        }
    }

    private ModSpec spec() throws IOException {
        if (parser.nextToken() == null) {
            return ModSpec.EMPTY;
        }
        expect(JsonToken.START_OBJECT, "the file", "an object in { }");
        String name = null;
        ModType type = null;
        String author = null;
        String model = null;
        String thumbnail = null;
        List<String> ui = List.of();
        List<String> keep = List.of();
        Map<SkinSlot, String> slots = Map.of();
        List<ModSpec.Emitter> effects = List.of();
        Boolean fit = null;
        for (String key = nextKey(KEYS); key != null; key = nextKey(KEYS)) {
            switch (key) {
                case "name" -> name = unlessBlank(key, this::text);
                case "type" -> type = choice(key, ModType.class);
                case "author" -> author = unlessBlank(key, this::text);
                case "model" -> model = unlessBlank(key, this::path);
                case "thumbnail" -> thumbnail = unlessBlank(key, this::path);
                case "ui" -> ui = list(key, this::path);
                case "keep" -> keep = list(key, this::nodeName);
                case "slots" -> slots = slots();
                case "effects" -> effects = list(key, ignored -> emitter());
                case "fit" -> fit = flag(key);
                default -> parser.skipChildren();
            }
        }
        if (parser.nextToken() != null) {
            throw complaint("more follows the closing }", "Move it inside, or remove it");
        }
        if (!missing.isEmpty()) {
            throw Refusal.bad(
                    fileName,
                    "it names files that are not in the upload: " + String.join(", ", missing),
                    "Add them, or correct the paths, which start from the folder of mod.json");
        }
        return new ModSpec(name, type, author, model, thumbnail, ui, keep, slots, effects, fit);
    }

    private Map<SkinSlot, String> slots() throws IOException {
        expect(JsonToken.START_OBJECT, "\"slots\"", "an object such as {\"target\": \"Cube\"}");
        List<String> keys = List.of(Named.choices(SkinSlot.class).split(", ", -1));
        Map<SkinSlot, String> slots = new EnumMap<>(SkinSlot.class);
        for (String key = nextKey(keys); key != null; key = nextKey(keys)) {
            slots.put(Named.parse(SkinSlot.class, key).orElseThrow(), nodeName(key));
        }
        return Collections.unmodifiableMap(slots);
    }

    private ModSpec.Emitter emitter() throws IOException {
        expect(JsonToken.START_OBJECT, "each effect", "an object such as {\"count\": 100}");
        String name = "effect-" + (effectNames.size() + 1);
        String texture = null;
        Effect.Blend blend = Effect.Blend.ADDITIVE;
        int count = 100;
        float lifetime = 1;
        for (String key = nextKey(EFFECT_KEYS); key != null; key = nextKey(EFFECT_KEYS)) {
            switch (key) {
                case "name" -> name = text(key);
                case "texture" -> texture = unlessBlank(key, this::path);
                case "blend" -> blend = choice(key, Effect.Blend.class);
                case "count" -> count = count(key);
                default -> lifetime = seconds(key);
            }
        }
        if (!effectNames.add(name)) {
            throw complaint("two effects are named \"" + name + "\"", "Give each its own name");
        }
        return new ModSpec.Emitter(name, texture, blend, count, lifetime);
    }

    /** Moves to the value of the next key that is not null. Returns null at the object's end. */
    private @Nullable String nextKey(List<String> known) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            if (!known.contains(key)) {
                throw complaint("\"" + key + "\" is not a key that belongs here", Spelling.remedy(key, known));
            }
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                return key;
            }
        }
        return null;
    }

    private interface Value<T> {
        T read(String key) throws IOException;
    }

    /** A list, or one item that stands for a list of one. */
    private <T> List<T> list(String key, Value<T> item) throws IOException {
        if (!parser.hasToken(JsonToken.START_ARRAY)) {
            return List.of(item.read(key));
        }
        List<T> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(item.read(key));
        }
        return items.stream().distinct().toList();
    }

    private @Nullable String unlessBlank(String key, Value<String> value) throws IOException {
        return parser.getText().isBlank() ? null : value.read(key);
    }

    /** Exactly as typed, since a node's name may end in a space. */
    private String nodeName(String key) throws IOException {
        expect(JsonToken.VALUE_STRING, '"' + key + '"', "text in double quotes");
        return parser.getText();
    }

    private String text(String key) throws IOException {
        String text = nodeName(key).strip();
        if (text.chars().anyMatch(Character::isISOControl)) {
            throw complaint(
                    '"' + key + "\" holds a line break, a tab or a control code", "Remove it, and write paths with /");
        }
        return text;
    }

    private String path(String key) throws IOException {
        String path = text(key);
        Optional<UploadFile> file = lookUp.apply(path);
        if (file.isEmpty()) {
            missing.add('"' + path + "\" (line " + line() + ")");
        }
        return file.map(UploadFile::name).orElse(path);
    }

    private <E extends Enum<E> & Named> E choice(String key, Class<E> type) throws IOException {
        String text = text(key);
        return Named.parse(type, text)
                .orElseThrow(() ->
                        complaint("\"" + text + "\" is not a known " + key, "Write one of " + Named.choices(type)));
    }

    private boolean flag(String key) throws IOException {
        require(parser.currentToken().isBoolean(), '"' + key + '"', "true or false, without quotes");
        return parser.getBooleanValue();
    }

    private int count(String key) throws IOException {
        double value = number();
        require(
                value >= 1 && value <= MOST_PARTICLES && value == Math.rint(value),
                '"' + key + '"',
                "a whole number from 1 to " + MOST_PARTICLES + ", without quotes");
        return (int) value;
    }

    private float seconds(String key) throws IOException {
        float value = (float) number();
        require(
                value > 0 && value <= LONGEST_LIFETIME,
                '"' + key + '"',
                "a number of seconds above 0 and up to " + LONGEST_LIFETIME + ", without quotes");
        return value;
    }

    private double number() throws IOException {
        return parser.currentToken().isNumeric() ? parser.getDoubleValue() : Double.NaN;
    }

    private void expect(JsonToken token, String subject, String form) throws IOException {
        require(parser.hasToken(token), subject, form);
    }

    private void require(boolean holds, String subject, String form) throws IOException {
        if (!holds) {
            String found = parser.hasToken(JsonToken.VALUE_STRING) ? '"' + parser.getText() + '"' : parser.getText();
            throw complaint(subject + " cannot be " + found, "Write " + form);
        }
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }

    private Refusal complaint(String cause, String remedy) {
        return Refusal.bad(fileName, "line " + line() + ": " + cause, remedy);
    }
}
