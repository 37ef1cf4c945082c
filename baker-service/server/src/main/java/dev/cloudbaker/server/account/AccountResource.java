package dev.cloudbaker.server.account;

import dev.cloudbaker.server.http.Paging;
import dev.cloudbaker.server.http.Problem;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The routes for accounts and their tokens. */
@Path("/api/v1")
@Tag(name = "Accounts")
@RolesAllowed(Roles.ADMIN)
public final class AccountResource {
    private final Accounts accounts;
    private final Tokens tokens;
    private final Caller caller;

    AccountResource(Accounts accounts, Tokens tokens, Caller caller) {
        this.accounts = accounts;
        this.tokens = tokens;
        this.caller = caller;
    }

    /** An account to create. Its role is creator unless given. */
    public record NewAccount(
            @Nullable String name, @Nullable Role role) {}

    /** A token to issue. */
    public record NewToken(@Nullable String label) {}

    @GET
    @Path("me")
    @RolesAllowed(Roles.CREATOR)
    @Operation(summary = "The caller's account")
    public Account me() {
        return caller.account();
    }

    @GET
    @Path("accounts")
    @Operation(summary = "List accounts")
    public Accounts.AccountPage list(@RestQuery @Nullable Integer page, @RestQuery @Nullable Integer size) {
        return accounts.list(Paging.of(page, size));
    }

    @POST
    @Path("accounts")
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @Operation(summary = "Create an account")
    public Account create(@Nullable NewAccount account) {
        if (account == null) {
            throw Problem.badRequest("Send {\"name\": …, \"role\": …}");
        }
        return accounts.create(account.name(), Objects.requireNonNullElse(account.role(), Role.CREATOR));
    }

    @GET
    @Path("accounts/{account}/tokens")
    @Operation(summary = "List an account's tokens, without their secrets")
    public List<Tokens.TokenInfo> tokens(@RestPath String account) {
        return tokens.of(accounts.get(account));
    }

    @POST
    @Path("accounts/{account}/tokens")
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @Operation(summary = "Issue a token, which is shown this once")
    public Tokens.IssuedToken issue(@RestPath String account, @Nullable NewToken token) {
        return tokens.issue(accounts.get(account), token == null ? null : token.label());
    }

    @DELETE
    @Path("accounts/{account}/tokens/{token}")
    @Operation(summary = "Revoke a token")
    public void revoke(@RestPath String account, @RestPath String token) {
        tokens.revoke(accounts.get(account), token);
    }
}
