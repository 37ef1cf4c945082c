package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.profile.Platform;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** The stored files of a bake other than its signed packs, by name: its report, pictures, thumbnails and previews. */
public final class BakeFiles {
    private BakeFiles() {}

    /** The name of an entry that was copied out of a platform's pack. */
    public static String entryOf(Platform platform, String entry) {
        return platform.id() + "/" + entry;
    }

    /** Each file's hash. */
    public static Map<String, String> of(Handle handle, long bakeId) {
        return handle.select("SELECT name, hash FROM bake_files WHERE bake_id = ?", bakeId)
                .map((row, context) -> Map.entry(row.getString("name"), row.getString("hash")))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Makes these the bake's only files. */
    public static void replace(Handle handle, long bakeId, Map<String, String> hashes) {
        handle.execute("DELETE FROM bake_files WHERE bake_id = ?", bakeId);
        hashes.forEach((name, hash) ->
                handle.execute("INSERT INTO bake_files (bake_id, name, hash) VALUES (?, ?, ?)", bakeId, name, hash));
    }
}
