package dev.cloudbaker.loader.download;

import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.PackInfo;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.manifest.ModIdentity;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One page of mods for a menu.
 *
 * @param total how many match, on all pages
 * @param offline whether the service could not be asked, so that these are the cached mods, by name
 */
public record Catalogue(List<CatalogueEntry> mods, long total, boolean offline) {
    static Catalogue ofCached(List<PackCache.Label> newestFirst, CatalogueQuery query) {
        Map<String, PackCache.Label> newest = new LinkedHashMap<>();
        newestFirst.forEach(label -> newest.putIfAbsent(label.mod().id(), label));
        List<CatalogueEntry> matching = newest.values().stream()
                .filter(label -> query.matches(label.mod()))
                .map(Catalogue::entry)
                .sorted(Comparator.comparing(CatalogueEntry::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
        List<CatalogueEntry> page = matching.stream()
                .skip((query.page() - 1L) * query.size())
                .limit(query.size())
                .toList();
        return new Catalogue(page, matching.size(), true);
    }

    /** A pack does not say which account uploaded it, so the creator is empty. */
    private static CatalogueEntry entry(PackCache.Label label) {
        ModIdentity mod = label.mod();
        RemotePack pack = label.pack();
        PackInfo info =
                new PackInfo(pack.version(), PackStatus.PUBLISHED, pack.hash(), pack.bytes(), label.format(), null);
        return new CatalogueEntry(
                mod.id(), mod.name(), mod.type(), mod.author(), "", Map.of(pack.platform(), info), label.charts());
    }
}
