package dev.cloudbaker.server.queue;

import dev.cloudbaker.pack.api.VersionState;

/** Where a bake is. Workers take it as far as signing; a process that holds the key finishes it. */
public enum BakeState {
    QUEUED(VersionState.QUEUED),
    BAKING(VersionState.BAKING),
    SIGNING(VersionState.BAKING),
    BAKED(VersionState.BAKED),
    REFUSED(VersionState.REFUSED),
    FAILED(VersionState.FAILED);

    /** The SQL list of the states that are not an end. */
    public static final String PENDING = "('QUEUED', 'BAKING', 'SIGNING')";

    private final VersionState shownAs;

    BakeState(VersionState shownAs) {
        this.shownAs = shownAs;
    }

    public VersionState shownAs() {
        return shownAs;
    }
}
