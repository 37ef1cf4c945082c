package dev.cloudbaker.loader.gl;

import dev.cloudbaker.loader.model.Attribute;
import dev.cloudbaker.loader.model.Material;
import dev.cloudbaker.loader.render.GpuTexture;
import dev.cloudbaker.loader.render.Lights;
import dev.cloudbaker.loader.render.Part;
import dev.cloudbaker.pack.manifest.Effect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One pair of shaders with its definitions. Lights are data, so they never make a variant.
 *
 * @param shader the name of the fragment shader's file
 */
record Variant(String shader, Set<String> definitions) {
    static final String DESKTOP = "#version 330 core\n";

    static Variant of(Part part) {
        Set<String> definitions = placing(part);
        Material.Mode mode = part.primitive().material().mode();
        boolean lit = !mode.unlit() && part.primitive().attributes().containsKey(Attribute.NORMAL);
        part.primitive().attributes().keySet().stream()
                .filter(attribute -> attribute == Attribute.COLOR_0 || attribute == Attribute.TANGENT)
                .forEach(attribute -> definitions.add("HAS_" + attribute));
        part.textures().keySet().forEach(slot -> definitions.add("MAP_" + slot));
        if (part.primitive().attributes().containsKey(Attribute._CHANNEL)) {
            definitions.add("SHOW");
        }
        definitions.add(
                "BLEND_" + (mode.blend() == Material.Blend.ALPHA_WITH_DEPTH ? Material.Blend.ALPHA : mode.blend()));
        definitions.add("STYLE_" + part.style());
        definitions.add(part.primitive().material().toon() != null ? "TOON" : lit ? "LIT" : "UNLIT");
        String shader =
                switch (part.style()) {
                    case SURFACE, TINTED -> "surface";
                    case DRIFT, CARRIED, HITS, BURST -> "particle";
                    case MARK, WALL, TRACK, SKY -> part.style().name().toLowerCase(Locale.ROOT);
                };
        return new Variant(shader, definitions);
    }

    /** Plain colour, placed as the part is. */
    static Variant fallback(Part part) {
        return new Variant("fallback", placing(part));
    }

    /** The whole text of the vertex shader, from a function that reads files. */
    String vertex(String version, UnaryOperator<String> files) {
        boolean own = shader.equals("particle") || shader.equals("sky");
        return prelude(version, files)
                + files.apply("tables.glsl")
                + files.apply("show.glsl")
                + files.apply((own ? shader : "mesh") + ".vert");
    }

    String fragment(String version, UnaryOperator<String> files) {
        return prelude(version, files)
                + files.apply("atmosphere.glsl")
                + (definitions.contains("TOON") ? files.apply("toon.glsl") : "")
                + files.apply(shader + ".frag");
    }

    /** One of the library's shader files. */
    static String file(String name) {
        try (InputStream in = Objects.requireNonNull(Variant.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String prelude(String version, UnaryOperator<String> files) {
        return version
                + "#define MOST_LIGHTS " + Lights.MOST + "\n#define HITS " + Effect.HITS + "\n#define TABLE_WIDTH "
                + GpuTexture.TABLE_WIDTH + "\n"
                + definitions.stream().map(name -> "#define " + name + "\n").collect(Collectors.joining())
                + files.apply("uniforms.glsl");
    }

    private static Set<String> placing(Part part) {
        Set<String> definitions = new TreeSet<>();
        part.placing().features().forEach(feature -> definitions.add(feature.name()));
        if (part.placing().repeats() != null) {
            definitions.add("REPEATS");
        }
        if (part.placing().morphs() != null) {
            definitions.add("MORPHS");
        }
        return definitions;
    }
}
