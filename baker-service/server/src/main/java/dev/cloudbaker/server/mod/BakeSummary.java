package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.manifest.ModIdentity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** What the catalogue shows of a bake, kept in the database so that a page needs no pack. */
public record BakeSummary(ModIdentity identity, List<ChartSummary> charts) {
    /** The summary of a bake that has packs. */
    public static BakeSummary of(Handle handle, long bakeId) {
        String json = handle.select("SELECT summary FROM bakes WHERE id = ?", bakeId)
                .mapTo(String.class)
                .one();
        try {
            return Json.MAPPER.readValue(json, BakeSummary.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void save(Handle handle, long bakeId) {
        handle.execute(
                "UPDATE bakes SET summary = ? WHERE id = ?",
                new String(Json.bytes(this), StandardCharsets.UTF_8),
                bakeId);
    }
}
