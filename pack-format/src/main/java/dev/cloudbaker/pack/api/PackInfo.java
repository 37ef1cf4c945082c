package dev.cloudbaker.pack.api;

import org.jspecify.annotations.Nullable;

/**
 * One platform's pack of one version.
 *
 * @param hash the SHA-256 of the signed file, in hex, which identifies the pack
 * @param format its pack format
 * @param reason why it is held or rejected
 */
public record PackInfo(
        int version,
        PackStatus status,
        String hash,
        long bytes,
        int format,
        @Nullable String reason) {}
