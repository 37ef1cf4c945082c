package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Role;
import org.jspecify.annotations.Nullable;

/**
 * A mod. Its name, type and author are those of its newest published version, or its newest if none is published.
 *
 * @param creator the owner's name
 */
public record Mod(
        String id,
        String ownerId,
        String creator,
        String name,
        @Nullable ModType type,
        @Nullable String author,
        boolean withdrawn) {

    /** Whether someone may see all of it, published or not. */
    public boolean isOpenTo(@Nullable Account viewer) {
        return viewer != null && (viewer.id().equals(ownerId) || viewer.role().includes(Role.MODERATOR));
    }

    /** Whether someone may add a version or withdraw it. */
    public boolean isManagedBy(Account account) {
        return account.id().equals(ownerId) || account.role().includes(Role.ADMIN);
    }
}
