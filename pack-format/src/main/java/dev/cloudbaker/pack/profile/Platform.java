package dev.cloudbaker.pack.profile;

import dev.cloudbaker.pack.json.Named;

/** A class of device that gets its own pack. */
public enum Platform implements Named {
    MOBILE,
    PC;

    /** The name of this platform's pack in a bake's output folder. */
    public String packFileName() {
        return id() + ".pck";
    }
}
