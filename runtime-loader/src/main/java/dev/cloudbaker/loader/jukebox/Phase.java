package dev.cloudbaker.loader.jukebox;

/** Where a {@link Jukebox} is in its cycle. */
public enum Phase {
    /** Only thumbnails and previews are held. */
    MENU,
    /** A selection is being fetched, decoded, uploaded and warmed, or is warm and waits to be played. */
    LOADING,
    /** Everything is pinned; nothing loads, compiles or allocates. */
    GAMEPLAY,
    /** Everything is kept, so that a replay loads nothing. */
    END_SCREEN
}
