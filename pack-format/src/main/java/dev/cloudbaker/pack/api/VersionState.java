package dev.cloudbaker.pack.api;

import dev.cloudbaker.pack.json.Named;

/** How far an upload has come. */
public enum VersionState implements Named {
    QUEUED,
    BAKING,
    BAKED,
    REFUSED,
    FAILED;

    /** Whether there is nothing more to wait for. */
    public boolean ended() {
        return this != QUEUED && this != BAKING;
    }
}
