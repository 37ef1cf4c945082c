package dev.cloudbaker.pack.play;

import dev.cloudbaker.pack.json.Named;

/** Why a frame was long. One frame can have several causes. */
public enum Cause implements Named {
    /** Something was compiled, uploaded or grown that should have been ready. */
    FIRST_USE,
    GARBAGE_COLLECTION,
    GPU,
    /** The game's own work; the strike lists the scopes that grew most. */
    SCOPES,
    /** The system kept the thread off the CPU for over half the frame, which is no mod's fault. */
    STARVED
}
