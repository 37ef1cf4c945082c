package dev.cloudbaker.server.web;

import org.jspecify.annotations.Nullable;

/**
 * Where a page stands in a list.
 *
 * @param link a page's address, up to its number
 */
public record Pager(int page, long pages, String link) {
    public @Nullable String previous() {
        return page > 1 ? link + Math.min(page - 1, pages) : null;
    }

    public @Nullable String next() {
        return page < pages ? link + (page + 1) : null;
    }
}
