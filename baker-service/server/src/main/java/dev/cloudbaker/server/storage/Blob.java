package dev.cloudbaker.server.storage;

/** A stored file: its SHA-256 in hex, which is also its name, and its size. */
public record Blob(String hash, long bytes) {}
