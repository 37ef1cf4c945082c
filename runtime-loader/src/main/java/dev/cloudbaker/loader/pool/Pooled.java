package dev.cloudbaker.loader.pool;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;

/** Something that is shown when it is taken from its pool and hidden when it goes back, but never freed. */
public abstract class Pooled {
    final Matrix4f transform = new Matrix4f();
    boolean shown;

    Pooled() {}

    /** Whether it is in play. */
    public final boolean isShown() {
        return shown;
    }

    /** Where it is in this frame. */
    public final Matrix4fc transform() {
        return transform;
    }

    /** Forgets its last use. */
    void reset() {
        transform.identity();
    }
}
