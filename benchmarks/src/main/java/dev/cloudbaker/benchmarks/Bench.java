package dev.cloudbaker.benchmarks;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.image.EncodedImage;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a row works with: the command, the corpus, a scratch folder that closing deletes, and the table. */
final class Bench implements AutoCloseable {
    private final Path root;
    private final Path corpus;
    private final Path scratch;

    Bench(Path root, Path corpus) throws IOException {
        this.root = root;
        this.corpus = corpus;
        this.scratch = Files.createTempDirectory("benchmark");
    }

    /** A file or folder of the corpus, such as {@code models/env-city}. */
    Path corpus(String relative) throws IOException {
        Path path = corpus.resolve(relative);
        if (!Files.exists(path)) {
            throw new IOException("there is no " + path + ". Set CORPUS to the folder that holds " + relative);
        }
        return path;
    }

    /** The files in and under a folder whose names match a regular expression, sorted. */
    static List<Path> files(Path folder, String names) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> file.getFileName().toString().matches(names))
                    .sorted()
                    .toList();
        }
    }

    static Image image(Path file) throws IOException {
        return EncodedImage.of(
                file.toString(),
                ByteBuffer.wrap(Files.readAllBytes(file)),
                Profiles.defaults().limits());
    }

    /** The pixels of {@code textures/} in the corpus. */
    List<Pixels> textures() throws IOException {
        List<Pixels> textures = new ArrayList<>();
        for (Path file : files(corpus("textures"), ".*\\.png")) {
            textures.add(image(file).decode());
        }
        return textures;
    }

    /** The checkout. */
    Path root() {
        return root;
    }

    /** A path in the scratch folder. */
    Path scratch(String name) {
        return scratch.resolve(name);
    }

    /** Copies a folder to where its files can be changed. */
    static Path copy(Path folder, Path to) throws IOException {
        for (Path file : files(folder, ".*")) {
            if (Files.isRegularFile(file)) {
                Path copy = to.resolve(folder.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.write(copy, Files.readAllBytes(file));
            }
        }
        return to;
    }

    /** The packaged {@code baker} command, with its cache in the scratch folder. */
    Command baker(Object... arguments) {
        return Command.of(root.resolve("baker-service/cli/target/dist/bin/baker"))
                .with(arguments)
                .environment("XDG_CACHE_HOME", scratch("cache").toString());
    }

    /** A script of the checkout's scripts folder. */
    Command script(String name) {
        return Command.of(root.resolve("scripts").resolve(name));
    }

    /** A bake in a new process. Over budget counts as done. */
    Command bake(Path input, Path out, Object... options) {
        return baker("bake", input, "--out", out).with(options).allowingExit(1);
    }

    /** The SHA-256 of each pack that a bake left. */
    static List<String> packHashes(Path out) throws IOException {
        List<String> hashes = new ArrayList<>();
        for (Platform platform : Platform.values()) {
            hashes.add(Digests.sha256(out.resolve(platform.packFileName())));
        }
        return hashes;
    }

    /** The program that scripts/benchmark has put in an environment variable. */
    static Command program(String variable) throws IOException {
        String path = System.getenv(variable);
        if (path == null) {
            throw new IOException(variable + " is not set. Run scripts/benchmark, which sets it");
        }
        return Command.of(path);
    }

    void report(String what, double ours, double baseline, String unit, Goal target) {
        System.out.println(new Figure(what, ours, baseline, unit, target).line());
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> all = Files.walk(scratch)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
