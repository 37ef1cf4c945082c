package dev.cloudbaker.pack.api;

/** The answer to an upload: the version that it became. */
public record UploadReceipt(String id, int version) {}
