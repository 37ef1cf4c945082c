package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.api.Revocations;
import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Caller;
import dev.cloudbaker.server.account.Roles;
import dev.cloudbaker.server.http.Paging;
import dev.cloudbaker.server.http.Problem;
import dev.cloudbaker.server.storage.Database;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The routes that upload, list, edit, publish and withdraw mods. */
@Path("/api/v1")
@Tag(name = "Mods")
public final class ModResource {
    private final Uploads uploads;
    private final CatalogueQueries catalogue;
    private final Versions versions;
    private final ModChanges changes;
    private final Database database;
    private final Caller caller;

    ModResource(
            Uploads uploads,
            CatalogueQueries catalogue,
            Versions versions,
            ModChanges changes,
            Database database,
            Caller caller) {
        this.uploads = uploads;
        this.catalogue = catalogue;
        this.versions = versions;
        this.changes = changes;
        this.database = database;
        this.caller = caller;
    }

    @POST
    @Path("mods")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    @RolesAllowed(Roles.CREATOR)
    @Operation(summary = "Upload a new mod")
    @APIResponse(
            responseCode = "202",
            description = "Stored and queued",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = UploadReceipt.class)))
    public RestResponse<UploadReceipt> create(@BeanParam UploadForm form) throws IOException {
        return accepted(uploads.accept(caller.account(), null, form.validated()));
    }

    @POST
    @Path("mods/{id}/versions")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    @RolesAllowed(Roles.CREATOR)
    @Operation(summary = "Upload a new version")
    @APIResponse(
            responseCode = "202",
            description = "Stored and queued",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = UploadReceipt.class)))
    public RestResponse<UploadReceipt> addVersion(@RestPath String id, @BeanParam UploadForm form) throws IOException {
        return accepted(uploads.accept(caller.account(), id, form.validated()));
    }

    @GET
    @Path("mods")
    @PermitAll
    @Operation(summary = "The catalogue")
    public CataloguePage list(
            @RestQuery @Nullable ModType type,
            @RestQuery @Nullable Platform platform,
            @RestQuery @Nullable Integer minFormat,
            @RestQuery @Nullable Integer format,
            @RestQuery @Nullable String q,
            @RestQuery @Nullable Boolean mine,
            @RestQuery @Nullable Integer page,
            @RestQuery @Nullable Integer size) {
        Account owner = Objects.equals(mine, true) ? caller.account() : null;
        return catalogue.list(
                new CatalogueQueries.Filter(type, platform, new FormatRange(minFormat, format), q, owner),
                Paging.of(page, size));
    }

    @GET
    @Path("mods/{id}")
    @PermitAll
    @Operation(summary = "One mod, with its newest published packs")
    public CatalogueEntry get(
            @RestPath String id, @RestQuery @Nullable Integer minFormat, @RestQuery @Nullable Integer format) {
        return catalogue.get(id, new FormatRange(minFormat, format), caller.viewer());
    }

    @DELETE
    @Path("mods/{id}")
    @RolesAllowed(Roles.CREATOR)
    @Operation(summary = "Withdraw every version of a mod, for good")
    public void withdraw(@RestPath String id) {
        changes.withdraw(caller.account(), id);
    }

    @PATCH
    @Path("mods/{id}")
    @Consumes(MediaType.APPLICATION_JSON)
    @RolesAllowed(Roles.CREATOR)
    @Operation(summary = "Change a mod's name, author, description or fit")
    public CatalogueEntry edit(@RestPath String id, @Nullable ModEdit edit) {
        if (edit == null) {
            throw Problem.badRequest("Send any of {\"name\": …, \"author\": …, \"description\": …, \"fit\": …}");
        }
        changes.edit(caller.account(), id, edit);
        return get(id, null, null);
    }

    @POST
    @Path("mods/{id}/versions/{n}/publish")
    @RolesAllowed(Roles.CREATOR)
    @Operation(summary = "Publish a draft")
    public VersionStatus publish(@RestPath String id, @RestPath String n) {
        changes.publish(caller.account(), id, version(id, n, null, null).version());
        return version(id, n, null, null);
    }

    @POST
    @Path("mods/{id}/versions/{n}/rights")
    @RolesAllowed(Roles.CREATOR)
    @Operation(summary = "Declare the rights to publish a version, whatever its file's licence says")
    public VersionStatus declareRights(@RestPath String id, @RestPath String n) {
        changes.declareRights(caller.account(), id, version(id, n, null, null).version());
        return version(id, n, null, null);
    }

    @GET
    @Path("mods/{id}/versions")
    @PermitAll
    @Operation(summary = "A mod's versions, newest first")
    public List<VersionStatus> versions(@RestPath String id, @RestQuery @Nullable Integer format) {
        return versions.list(id, format, caller.viewer());
    }

    @GET
    @Path("mods/{id}/versions/{n}")
    @PermitAll
    @Operation(summary = "A version's state, progress and packs")
    public VersionStatus version(
            @RestPath String id,
            @RestPath String n,
            @RestQuery @Nullable Platform platform,
            @RestQuery @Nullable Integer format) {
        return versions.get(new PackQuery(id, PackQuery.parseVersion(n), platform, format, null), caller.viewer());
    }

    @GET
    @Path("revocations")
    @PermitAll
    @Operation(summary = "Packs that a game must remove from its cache")
    public Revocations revocations(@RestQuery @Nullable Long since) {
        return database.query(handle -> RevocationList.after(handle, Objects.requireNonNullElse(since, 0L)));
    }

    private static RestResponse<UploadReceipt> accepted(UploadReceipt receipt) {
        return RestResponse.ResponseBuilder.accepted(receipt)
                .header(HttpHeaders.LOCATION, "/api/v1/mods/" + receipt.id() + "/versions/" + receipt.version())
                .build();
    }
}
