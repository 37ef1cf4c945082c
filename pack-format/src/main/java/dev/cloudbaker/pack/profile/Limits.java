package dev.cloudbaker.pack.profile;

/** What an upload and its bake may cost before it is refused. */
public record Limits(
        long uploadBytes,
        long unpackedBytes,
        int entries,
        int imageSide,
        long triangles,
        int nodes,
        int nesting,
        long bakeMemoryBytes,
        int bakeSeconds) {}
