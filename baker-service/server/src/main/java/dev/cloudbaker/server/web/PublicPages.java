package dev.cloudbaker.server.web;

import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.api.PackInfo;
import dev.cloudbaker.pack.api.PackOutcome;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.http.Paging;
import dev.cloudbaker.server.http.Problem;
import dev.cloudbaker.server.mod.CatalogueQueries;
import dev.cloudbaker.server.mod.FormatRange;
import dev.cloudbaker.server.mod.Mods;
import dev.cloudbaker.server.mod.PackList;
import dev.cloudbaker.server.mod.PackOutcomes;
import dev.cloudbaker.server.mod.StoredPack;
import dev.cloudbaker.server.storage.Database;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.Map;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The catalogue, and each mod's page in it. */
@Path("/")
@ConsolePage
@Produces(Pages.HTML)
@PermitAll
public final class PublicPages {
    /** Fills rows of two, three or four. */
    private static final int PAGE_SIZE = 24;

    private final CatalogueQueries catalogue;
    private final Database database;
    private final Visit visit;

    PublicPages(CatalogueQueries catalogue, Database database, Visit visit) {
        this.catalogue = catalogue;
        this.database = database;
        this.visit = visit;
    }

    /**
     * A mod as players get it.
     *
     * @param version the one that was asked for, or null for the newest
     * @param packs of that version
     * @param open whether the viewer may see its versions and reports
     */
    public record Listing(CatalogueEntry mod, @Nullable Integer version, Map<Platform, PackInfo> packs, boolean open) {
        /** Where the API has the version that is shown. */
        public String api() {
            return "/api/v1/mods/" + mod.id() + "/versions/" + (version == null ? "latest" : version);
        }
    }

    @GET
    public TemplateInstance list(
            @RestQuery @Nullable ModType type,
            @RestQuery @Nullable Platform platform,
            @RestQuery @Nullable String q,
            @RestQuery @Nullable Integer page) {
        CatalogueQueries.Filter filter = new CatalogueQueries.Filter(type, platform, FormatRange.ALL, q, null);
        Paging paging = Paging.of(page, PAGE_SIZE);
        CataloguePage list = catalogue.list(filter, paging);
        return Pages.catalogue(visit.frame("catalogue"), list, filter, visit.pager(paging, list.total()));
    }

    /** The link to share. It shows everyone the same, the mod's owner too. */
    @GET
    @Path("mods/{id}")
    public TemplateInstance listing(@RestPath String id, @RestQuery @Nullable Integer version) {
        PackList packs = database.query(handle -> PackList.of(handle, id))
                .where(pack -> version == null || pack.version() == version);
        if (packs.published().packs().isEmpty()) {
            throw packs.where(StoredPack::revoked)
                    .newest()
                    .map(this::gone)
                    .orElse(Problem.notFound("There is no such mod"));
        }
        boolean open = database.query(handle -> Mods.visible(handle, id, null)).isOpenTo(visit.viewer());
        return Pages.listing(
                visit.frame("catalogue"),
                new Listing(
                        catalogue.get(id, FormatRange.ALL, null),
                        version,
                        packs.published().byPlatform(),
                        open));
    }

    private Problem gone(StoredPack pack) {
        boolean withdrawn =
                database.query(handle -> PackOutcomes.of(handle, pack)).outcome() == PackOutcome.WITHDRAWN;
        return new Problem(410, withdrawn ? "This mod was withdrawn" : "This was taken down by a moderator");
    }
}
