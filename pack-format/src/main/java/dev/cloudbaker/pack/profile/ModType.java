package dev.cloudbaker.pack.profile;

import dev.cloudbaker.pack.json.Named;

/** What a mod is for in the game. */
public enum ModType implements Named {
    ENVIRONMENT,
    AVATAR,
    SKIN,
    COSMETIC,
    SONG
}
