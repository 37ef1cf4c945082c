package dev.cloudbaker.loader.download;

import dev.cloudbaker.loader.service.Service;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A page of the mods that match.
 *
 * @param type null for every type
 * @param text words that must each be in what a card shows
 * @param page counted from 1
 */
public record CatalogueQuery(@Nullable ModType type, String text, int page, int size) {
    /** The first page of everything. */
    public static final CatalogueQuery ALL = new CatalogueQuery(null, "", 1, 20);

    public CatalogueQuery {
        if (page < 1 || size < 1 || size > 100) {
            throw new IllegalArgumentException("Pages are counted from 1, and hold 1 to 100 mods");
        }
    }

    public CatalogueQuery withType(ModType other) {
        return new CatalogueQuery(other, text, page, size);
    }

    public CatalogueQuery withText(String other) {
        return new CatalogueQuery(type, other, page, size);
    }

    public CatalogueQuery withPage(int other) {
        return new CatalogueQuery(type, text, other, size);
    }

    String route(Platform platform) {
        return "/mods?platform=" + platform.id() + "&format=" + Manifest.FORMAT_VERSION + "&page=" + page + "&size="
                + size + (type == null ? "" : "&type=" + type.id())
                + (text.isBlank() ? "" : "&q=" + Service.encode(text));
    }

    boolean matches(ModIdentity mod) {
        String searched = String.join(" ", mod.name(), Objects.requireNonNullElse(mod.author(), ""), mod.id())
                .toLowerCase(Locale.ROOT);
        return (type == null || type == mod.type())
                && Arrays.stream(text.toLowerCase(Locale.ROOT).split("\\s+")).allMatch(searched::contains);
    }
}
