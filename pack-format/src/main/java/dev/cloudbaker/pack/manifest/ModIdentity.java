package dev.cloudbaker.pack.manifest;

import dev.cloudbaker.pack.profile.ModType;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which version of which mod a pack is. The id is also the pack's folder under {@code res://mods/}. */
public record ModIdentity(
        String id,
        int version,
        String name,
        ModType type,
        @Nullable String author) {
    private static final Pattern ID = Pattern.compile("[a-z0-9][a-z0-9-]{0,63}");

    public ModIdentity {
        if (!ID.matcher(id).matches()) {
            throw new IllegalArgumentException("A mod id is 1 to 64 lower-case letters, digits and hyphens");
        }
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(type, "type");
    }
}
