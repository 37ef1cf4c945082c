package dev.cloudbaker.server.http;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One page of a list. Pages count from 1. */
public record Paging(int page, int size) {
    private static final int USUAL_SIZE = 20;
    private static final int LARGEST_SIZE = 100;

    /** The page that {@code page} and {@code size} parameters ask for. */
    public static Paging of(@Nullable Integer page, @Nullable Integer size) {
        Paging paging = new Paging(Objects.requireNonNullElse(page, 1), Objects.requireNonNullElse(size, USUAL_SIZE));
        if (paging.page < 1 || paging.size < 1 || paging.size > LARGEST_SIZE) {
            throw Problem.badRequest("page counts from 1, and size is from 1 to " + LARGEST_SIZE);
        }
        return paging;
    }

    /** The end of a query that returns this page. */
    public String sql() {
        return " LIMIT " + size + " OFFSET " + (page - 1L) * size;
    }
}
