package dev.cloudbaker.server.mod;

import dev.cloudbaker.server.account.Caller;
import dev.cloudbaker.server.account.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Where an account reads its limits. */
@Path("/api/v1/me/quota")
@Tag(name = "Accounts")
public final class QuotaResource {
    private final Quotas quotas;
    private final Caller caller;

    QuotaResource(Quotas quotas, Caller caller) {
        this.quotas = quotas;
        this.caller = caller;
    }

    @GET
    @RolesAllowed(Roles.CREATOR)
    @Operation(summary = "The caller's storage in use, and limits")
    public Quotas.Quota quota() {
        return quotas.of(caller.account());
    }
}
