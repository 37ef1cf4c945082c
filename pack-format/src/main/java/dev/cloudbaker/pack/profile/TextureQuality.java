package dev.cloudbaker.pack.profile;

import dev.cloudbaker.pack.json.Named;

/** How hard the texture encoder searches. */
public enum TextureQuality implements Named {
    FAST,
    NORMAL,
    BEST
}
