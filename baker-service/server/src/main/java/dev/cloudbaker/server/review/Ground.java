package dev.cloudbaker.server.review;

import dev.cloudbaker.pack.json.Named;

/** Why a pack is before a moderator. The first two hold it back; on the others it stays published. */
public enum Ground implements Named {
    VIOLATION,
    FIRST_UPLOAD,
    STRIKES,
    FLAGS
}
