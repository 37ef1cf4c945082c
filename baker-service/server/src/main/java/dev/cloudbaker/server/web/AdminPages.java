package dev.cloudbaker.server.web;

import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Accounts;
import dev.cloudbaker.server.account.Role;
import dev.cloudbaker.server.account.Roles;
import dev.cloudbaker.server.account.Tokens;
import dev.cloudbaker.server.http.Paging;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Accounts and their tokens. */
@Path("/console/accounts")
@ConsolePage
@Produces(Pages.HTML)
@RolesAllowed(Roles.ADMIN)
public final class AdminPages {
    private static final int PAGE_SIZE = 50;

    private final Accounts accounts;
    private final Tokens tokens;
    private final Visit visit;

    AdminPages(Accounts accounts, Tokens tokens, Visit visit) {
        this.accounts = accounts;
        this.tokens = tokens;
        this.visit = visit;
    }

    @GET
    public TemplateInstance list(@RestQuery @Nullable Integer page) {
        Paging paging = Paging.of(page, PAGE_SIZE);
        Accounts.AccountPage found = accounts.list(paging);
        return Pages.accounts(visit.frame("accounts"), found.accounts(), visit.pager(paging, found.total()));
    }

    @POST
    public Response create(@RestForm @Nullable String name, @RestForm @Nullable Role role) {
        return goTo(accounts.create(name, Objects.requireNonNullElse(role, Role.CREATOR)));
    }

    @GET
    @Path("{id}")
    public TemplateInstance account(@RestPath String id) {
        return page(accounts.get(id), null);
    }

    /** Answers with the page itself, since the token must be in no address and is stored nowhere. */
    @POST
    @Path("{id}")
    public TemplateInstance issue(@RestPath String id, @RestForm @Nullable String label) {
        Account account = accounts.get(id);
        return page(account, tokens.issue(account, label));
    }

    @POST
    @Path("{id}/tokens/{token}/revocation")
    public Response revoke(@RestPath String id, @RestPath String token) {
        Account account = accounts.get(id);
        tokens.revoke(account, token);
        return goTo(account);
    }

    private TemplateInstance page(Account account, Tokens.@Nullable IssuedToken issued) {
        return Pages.account(visit.frame("accounts"), account, tokens.of(account), issued);
    }

    private static Response goTo(Account account) {
        return Pages.goTo("/console/accounts/" + account.id()).build();
    }
}
