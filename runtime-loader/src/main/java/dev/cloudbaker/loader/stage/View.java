package dev.cloudbaker.loader.stage;

import dev.cloudbaker.pack.json.Named;

/** What a stage shows. */
public enum View implements Named {
    /** The game: mods round the track, culled, each piece at the level that it needs. */
    PLAYER,
    /** Each mod whole, at its starting level, and nothing else: exactly what its costs count. */
    OVERVIEW
}
