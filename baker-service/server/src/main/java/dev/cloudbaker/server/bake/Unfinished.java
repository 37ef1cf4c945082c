package dev.cloudbaker.server.bake;

/** A job that should be tried again later. */
final class Unfinished extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unfinished(Bake bake, String why) {
        super("Attempt " + bake.attempt() + " at " + bake.label() + ": " + why);
    }
}
