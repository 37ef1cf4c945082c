package dev.cloudbaker.server.mod;

import dev.cloudbaker.contract.report.Details;
import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.http.Paging;
import dev.cloudbaker.server.storage.Database;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Lists and describes mods. */
@Singleton
public final class CatalogueQueries {
    private final Database database;

    public CatalogueQueries(Database database) {
        this.database = database;
    }

    /**
     * What to list. Null leaves a choice open.
     *
     * @param owner lists this account's mods, published or not, in place of everyone's published ones
     */
    public record Filter(
            @Nullable ModType type,
            @Nullable Platform platform,
            FormatRange formats,
            @Nullable String text,
            @Nullable Account owner) {}

    /** Newest first. */
    public CataloguePage list(Filter filter, Paging paging) {
        Map<String, Object> values = new HashMap<>();
        values.put(
                "platform",
                filter.platform() == null ? Listings.ANY : filter.platform().name());

        if (filter.type() != null) {
            values.put("type", filter.type());
        }
        String listed = "l.platform = :platform AND " + filter.formats().meets("l.formats");
        String ofType = filter.type() == null ? "" : " AND l.type = :type";
        String search = Search.conditions(filter.text(), null, values);
        String page;
        String count;
        if (filter.owner() != null) {
            values.put("owner", filter.owner().id());
            String from = " FROM mods m WHERE m.owner_id = :owner AND NOT m.withdrawn" + search
                    + (filter.type() == null ? "" : " AND m.type = :type")
                    + (filter.platform() == null
                            ? ""
                            : " AND EXISTS (SELECT 1 FROM listings l WHERE l.mod_id = m.id AND " + listed + ")");
            page = "SELECT m.id" + from + " ORDER BY m.created_at DESC, m.id";
            count = "SELECT COUNT(*)" + from;
        } else {
            String from = " FROM listings l" + (search.isEmpty() ? "" : " JOIN mods m ON m.id = l.mod_id") + " WHERE "
                    + listed + ofType + search;
            // H2 reads an index in order only if the query names it from its first column.
            page = "SELECT l.mod_id" + from + " ORDER BY " + (ofType.isEmpty() ? "" : "l.type, ")
                    + "l.platform, l.created_at DESC, l.mod_id";
            count = search.isEmpty()
                    ? "SELECT COALESCE(SUM(amount), 0) FROM listings_counts l WHERE " + listed + ofType
                    : "SELECT COUNT(*)" + from;
        }
        return database.query(handle -> new CataloguePage(
                handle.createQuery(page + paging.sql()).bindMap(values).mapTo(String.class).list().stream()
                        .map(id -> entry(handle, Mods.find(handle, id).orElseThrow(), filter.formats()))
                        .toList(),
                paging.page(),
                paging.size(),
                handle.createQuery(count).bindMap(values).mapTo(Long.class).one()));
    }

    /** One mod that the viewer may see. */
    public CatalogueEntry get(String id, FormatRange formats, @Nullable Account viewer) {
        return database.query(handle -> entry(handle, Mods.visible(handle, id, viewer), formats));
    }

    private static CatalogueEntry entry(Handle handle, Mod mod, FormatRange formats) {
        PackList all = PackList.of(handle, mod.id());
        PackList published = all.published().where(formats::includes);
        Optional<BakeSummary> baked = all.standing().map(pack -> BakeSummary.of(handle, pack.bakeId()));
        Details details = baked.map(BakeSummary::details).orElse(Details.NONE);
        List<ChartSummary> charts = published
                .newest()
                .filter(pack -> mod.type() == ModType.SONG)
                .map(pack -> BakeSummary.of(handle, pack.bakeId()).charts())
                .orElse(List.of());
        return new CatalogueEntry(
                mod.id(),
                mod.name(),
                mod.type(),
                unlessEmpty(mod.author()),
                mod.creator(),
                unlessEmpty(mod.description()),
                details.artist(),
                details.mapper(),
                details.licence(),
                Objects.equals(mod.fit(), true),
                published.byPlatform(),
                charts);
    }

    private static @Nullable String unlessEmpty(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }
}
