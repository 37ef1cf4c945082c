package dev.cloudbaker.server.web;

import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Roles;
import dev.cloudbaker.server.mod.BakeSummary;
import dev.cloudbaker.server.mod.CatalogueQueries;
import dev.cloudbaker.server.mod.FormatRange;
import dev.cloudbaker.server.mod.Mod;
import dev.cloudbaker.server.mod.Mods;
import dev.cloudbaker.server.mod.PackList;
import dev.cloudbaker.server.mod.PackQuery;
import dev.cloudbaker.server.mod.Versions;
import dev.cloudbaker.server.mod.Withdrawal;
import dev.cloudbaker.server.storage.Database;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A mod's versions, for its owner and moderators. */
@Path("/console")
@ConsolePage
@Produces(Pages.HTML)
public final class ModPages {
    /** Tells htmx to show the answer and stop polling. */
    private static final int STOP_POLLING = 286;

    private final CatalogueQueries catalogue;
    private final Versions versions;
    private final PackViews views;
    private final Database database;
    private final Visit visit;
    private final long uploadLimit;

    ModPages(
            CatalogueQueries catalogue,
            Versions versions,
            PackViews views,
            Database database,
            Visit visit,
            Profile profile) {
        this.catalogue = catalogue;
        this.versions = versions;
        this.views = views;
        this.database = database;
        this.visit = visit;
        this.uploadLimit = profile.limits().uploadBytes();
    }

    /** The newest version. Anyone else is sent to the mod's public page. */
    @GET
    @Path("mods/{id}")
    @PermitAll
    public Response mod(@RestPath String id) {
        Account viewer = visit.viewer();
        return database.query(handle -> Mods.visible(handle, id, viewer)).isOpenTo(viewer)
                ? Response.ok(version(id, versions.list(id, null, viewer).get(0).version(), null))
                        .build()
                : Pages.goTo("/mods/" + id).build();
    }

    @GET
    @Path("mods/{id}/versions/{n}")
    @RolesAllowed(Roles.CREATOR)
    public TemplateInstance version(@RestPath String id, @RestPath Integer n, @RestQuery @Nullable Platform platform) {
        Account viewer = visit.account();
        Mod mod = database.query(handle -> Mods.open(handle, id, viewer));
        VersionStatus status = versions.get(PackQuery.ofVersion(id, n), viewer);
        List<VersionStatus> all = versions.list(id, null, viewer);
        // Unless a platform is asked for, the one that needs attention comes first.
        VersionView.Baked baked = status.platforms().entrySet().stream()
                .filter(each -> platform == null || each.getKey() == platform)
                .map(Map.Entry::getValue)
                .min(Comparator.comparing(info -> info.reason() == null))
                .flatMap(views::reportIfKept)
                .map(report -> views.baked(report, all))
                .orElse(null);
        VersionView view = new VersionView(
                catalogue.get(id, FormatRange.ALL, viewer),
                status,
                all,
                baked,
                database.query(handle -> PackList.of(handle, id)
                                .ofVersion(n)
                                .newest()
                                .map(pack -> BakeSummary.of(handle, pack.bakeId())
                                        .details()
                                        .licence()))
                        .orElse(null),
                mod.typeFixed(),
                mod.isManagedBy(viewer) && !mod.withdrawn(),
                database.query(handle -> Withdrawal.of(handle, id)).orElse(null));
        return Pages.version(visit.frame(mod.ownerId().equals(viewer.id()) ? "mods" : "catalogue"), view, uploadLimit);
    }

    /** What a page that watches a bake asks for. */
    @GET
    @Path("mods/{id}/versions/{n}/progress")
    @RolesAllowed(Roles.CREATOR)
    public Response progress(@RestPath String id, @RestPath Integer n) {
        VersionStatus status = versions.get(PackQuery.ofVersion(id, n), visit.account());
        return Response.status(status.state().ended() ? STOP_POLLING : 200)
                .entity(Pages.progress(status))
                .build();
    }
}
