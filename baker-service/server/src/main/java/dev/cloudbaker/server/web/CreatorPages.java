package dev.cloudbaker.server.web;

import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Roles;
import dev.cloudbaker.server.http.Paging;
import dev.cloudbaker.server.mod.CatalogueQueries;
import dev.cloudbaker.server.mod.FormatRange;
import dev.cloudbaker.server.mod.ModChanges;
import dev.cloudbaker.server.mod.ModEdit;
import dev.cloudbaker.server.mod.Quotas;
import dev.cloudbaker.server.mod.UploadForm;
import dev.cloudbaker.server.mod.Uploads;
import dev.cloudbaker.server.mod.Versions;
import dev.cloudbaker.server.mod.Withdrawal;
import dev.cloudbaker.server.storage.Database;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A creator's list of mods, and the forms that change one. */
@Path("/console")
@ConsolePage
@Produces(Pages.HTML)
@RolesAllowed(Roles.CREATOR)
public final class CreatorPages {
    private final CatalogueQueries catalogue;
    private final Versions versions;
    private final Uploads uploads;
    private final Quotas quotas;
    private final ModChanges changes;
    private final Database database;
    private final Visit visit;

    CreatorPages(
            CatalogueQueries catalogue,
            Versions versions,
            Uploads uploads,
            Quotas quotas,
            ModChanges changes,
            Database database,
            Visit visit) {
        this.catalogue = catalogue;
        this.versions = versions;
        this.uploads = uploads;
        this.quotas = quotas;
        this.changes = changes;
        this.database = database;
        this.visit = visit;
    }

    /** A mod with what players get of it, and its newest version. */
    public record OwnMod(CatalogueEntry entry, VersionStatus newest) {}

    @GET
    @Path("mods")
    public TemplateInstance list(@RestQuery @Nullable Integer page) {
        Account owner = visit.account();
        Paging paging = Paging.of(page, null);
        CataloguePage own =
                catalogue.list(new CatalogueQueries.Filter(null, null, FormatRange.ALL, null, owner), paging);
        List<OwnMod> mods = own.mods().stream()
                .map(mod -> new OwnMod(mod, versions.list(mod.id(), null, owner).get(0)))
                .toList();
        return Pages.myMods(
                visit.frame("mods"),
                mods,
                database.query(handle -> Withdrawal.latestOf(handle, owner)),
                quotas.of(owner),
                uploads.largestBytes(),
                visit.pager(paging, own.total()));
    }

    @POST
    @Path("mods")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    public Response upload(@BeanParam UploadForm form) throws IOException {
        return watch(uploads.accept(visit.account(), null, form.validated()));
    }

    @POST
    @Path("mods/{id}/versions")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    public Response uploadVersion(@RestPath String id, @BeanParam UploadForm form) throws IOException {
        return watch(uploads.accept(visit.account(), id, form.validated()));
    }

    @POST
    @Path("mods/{id}/details")
    public Response edit(
            @RestPath String id,
            @RestForm @Nullable String name,
            @RestForm @Nullable String author,
            @RestForm @Nullable String description,
            @RestForm @Nullable Boolean fit) {
        // The form has every field, and one that is empty arrives as none.
        changes.editByForm(
                visit.account(), id, new ModEdit(orEmpty(name), orEmpty(author), orEmpty(description), fit, null));
        return Pages.goTo("/console/mods/" + id).build();
    }

    @POST
    @Path("mods/{id}/versions/{n}/publication")
    public Response publish(@RestPath String id, @RestPath Integer n) {
        changes.publish(visit.account(), id, n);
        return watch(new UploadReceipt(id, n));
    }

    @POST
    @Path("mods/{id}/versions/{n}/rights")
    public Response declareRights(@RestPath String id, @RestPath Integer n) {
        changes.declareRights(visit.account(), id, n);
        return watch(new UploadReceipt(id, n));
    }

    @POST
    @Path("mods/{id}/withdrawal")
    public Response withdraw(@RestPath String id) {
        changes.withdraw(visit.account(), id);
        return Pages.goTo("/console/mods/" + id).build();
    }

    private static Response watch(UploadReceipt upload) {
        return Pages.goTo("/console/mods/" + upload.id() + "/versions/" + upload.version())
                .build();
    }

    private static String orEmpty(@Nullable String text) {
        return Objects.requireNonNullElse(text, "");
    }
}
