package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.scene.Scene;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** A scene's three levels of detail, which can be made again with fewer triangles. */
public interface LodChain {
    /** The scene with three levels on every primitive. The source's nodes keep their indices. */
    Scene scene();

    /**
     * These levels with the mildest further reduction of one level that brings some nodes down to {@code triangles}.
     * Empty if no piece may err enough for that.
     */
    Optional<LodChain> fitted(IntPredicate nodes, int lod, long triangles);

    /**
     * These levels with one reduced towards {@code triangles}, as far as that does not show.
     *
     * @param pixel the creator's units that one pixel covers, for levels that do not know where they are seen from
     */
    LodChain reducedUnseen(int lod, long triangles, float pixel);

    /** These levels for a pack that starts at {@code lod}, which may be finer than its platform's usual start. */
    default LodChain startingAt(int lod) {
        return this;
    }

    /** Whether a level looks worse than the source. {@code pixel} is as for {@link #reducedUnseen}. */
    boolean showsLoss(int lod, float pixel);

    /** Where a level stops short of its target, and why. */
    List<String> notes();
}
