package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.cache.Fingerprint;

/**
 * Where simplifying stops, whatever the target.
 *
 * @param error as a share of the size of the creator's piece
 * @param closeUp whether the level may be seen at arm's length
 * @param distance the largest error of any piece, in the scene's units
 */
record ErrorLimits(double error, boolean closeUp, double distance) {
    ErrorLimits(double error, boolean closeUp) {
        this(error, closeUp, Double.POSITIVE_INFINITY);
    }

    /** These limits for a piece of this size, in the scene's units. */
    ErrorLimits forSize(double size) {
        return new ErrorLimits(Math.min(error, distance / size), closeUp);
    }

    void addTo(Fingerprint inputs) {
        inputs.add(error).add(closeUp).add(distance);
    }

    /** The share of its surface that a piece may lose: cards of foliage vanish at little error. */
    double areaLoss() {
        return Math.min(0.8, 4 * error);
    }
}
