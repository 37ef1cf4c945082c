package dev.cloudbaker.server.account;

import dev.cloudbaker.server.http.Problem;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusPrincipal;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Who sent the current request, whether by token, session or OIDC. */
@Singleton
public final class Caller {
    private static final String ACCOUNT = "baker.account";

    private final SecurityIdentity identity;

    Caller(SecurityIdentity identity) {
        this.identity = identity;
    }

    /** The caller's account, or null for a device or a stranger. */
    public @Nullable Account viewer() {
        return identity.getAttribute(ACCOUNT);
    }

    /** The caller's account, or a 401. */
    public Account account() {
        Account account = viewer();
        if (account == null) {
            throw Problem.unauthorized("This needs an account's token: send the header 'Authorization: Bearer TOKEN'");
        }
        return account;
    }

    /** The calling device's id, on a route for {@link Roles#DEVICE}. */
    public String deviceId() {
        if (!identity.hasRole(Roles.DEVICE)) {
            throw Problem.forbidden("This needs a device's token: get one from POST /api/v1/devices");
        }
        return identity.getPrincipal().getName();
    }

    static QuarkusSecurityIdentity.Builder identityOf(Account account) {
        return QuarkusSecurityIdentity.builder()
                .setPrincipal(new QuarkusPrincipal(account.id()))
                .addAttribute(ACCOUNT, account)
                .addRoles(Arrays.stream(Role.values())
                        .filter(account.role()::includes)
                        .map(Role::id)
                        .collect(Collectors.toSet()));
    }

    static SecurityIdentity identityOfDevice(String id) {
        return QuarkusSecurityIdentity.builder()
                .setPrincipal(new QuarkusPrincipal(id))
                .addRole(Roles.DEVICE)
                .build();
    }
}
