package dev.cloudbaker.pack.play;

import dev.cloudbaker.pack.json.Named;
import java.util.Objects;

/** Work during gameplay that the warm-up should have done. A long name is cut short. */
public record FirstUse(Kind kind, String name) {
    /** What was done late. */
    public enum Kind implements Named {
        COMPILE,
        UPLOAD,
        PIPELINE_STATE,
        POOL_GROWTH
    }

    public FirstUse {
        Objects.requireNonNull(kind, "kind");
        name = Bounded.name(name);
    }
}
