package dev.cloudbaker.server.review;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** The {@code baker.review.*} settings. */
@ConfigMapping(prefix = "baker.review")
public interface ReviewSettings {
    /** Holds a creator's uploads until one of them has been approved. */
    @WithDefault("false")
    boolean holdFirstUpload();
}
