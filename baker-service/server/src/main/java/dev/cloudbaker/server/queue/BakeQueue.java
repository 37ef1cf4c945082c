package dev.cloudbaker.server.queue;

import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Adds work within the caller's transaction, so a job exists exactly when what asked for it does. */
@Singleton
public final class BakeQueue {
    private static final int TOP_PRIORITY = 30_000;
    private static final int REBAKE_PRIORITY = 0;
    private static final int MOST_FAILED_UPGRADES = 3;

    private final Map<Lane, Runnable> pollers = new ConcurrentHashMap<>();

    /** Has new work in a lane noticed at once, where this process runs that lane. */
    public void onWork(Lane lane, Runnable poll) {
        pollers.put(lane, poll);
    }

    /**
     * Queues a new version. Its priority falls with each upload that its uploader has waiting, so creators take turns:
     * everyone's first goes before anyone's second.
     */
    public void addUpload(Handle handle, String modId, int version, String uploaderId) {
        int waiting = handle.select(
                        "SELECT COUNT(*) FROM bakes b JOIN versions v ON v.mod_id = b.mod_id AND v.version = b.version"
                                + " WHERE b.state IN ('QUEUED', 'BAKING') AND NOT b.rebake AND v.uploader_id = ?",
                        uploaderId)
                .mapTo(Integer.class)
                .one();
        long bakeId = handle.createUpdate("INSERT INTO bakes (mod_id, version, rebake) VALUES (?, ?, FALSE)")
                .bind(0, modId)
                .bind(1, version)
                .executeAndReturnGeneratedKeys("id")
                .mapTo(Long.class)
                .one();
        schedule(handle, Lane.BAKE, bakeId, Math.max(REBAKE_PRIORITY + 1, TOP_PRIORITY - waiting));
    }

    /** Queues, behind every upload, each version of one mod or of all that is not in the queue. Returns how many. */
    public int addRebakes(Handle handle, @Nullable String modId) {
        int queued = handle.createUpdate("""
                        INSERT INTO bakes (mod_id, version, rebake)
                        SELECT v.mod_id, v.version, TRUE FROM versions v JOIN mods m ON m.id = v.mod_id
                        WHERE NOT m.withdrawn AND m.id = COALESCE(CAST(:mod AS VARCHAR), m.id) AND NOT EXISTS (
                            SELECT 1 FROM bakes b WHERE b.mod_id = v.mod_id AND b.version = v.version AND b.state IN
                        """ + BakeState.PENDING + ")")
                .bind("mod", modId)
                .execute();
        handle.createUpdate("UPDATE bakes SET requested = TRUE WHERE rebake AND state IN " + BakeState.PENDING
                        + ofMod(modId))
                .bindMap(valuesOf(modId))
                .execute();
        scheduleRebakes(handle, modId);
        return queued;
    }

    /**
     * Queues, behind every upload, each platform's newest published version of one mod or of all, unless this version of
     * the baker has had it or is about to. One that failed may have met an outage, and is queued again. Returns how many.
     */
    public int addUpgrades(Handle handle, @Nullable String modId, String baker) {
        int queued = handle.createUpdate("""
                        INSERT INTO bakes (mod_id, version, rebake, baker)
                        SELECT DISTINCT n.mod_id, n.version, TRUE, CAST(:baker AS VARCHAR) FROM (
                            SELECT mod_id, MAX(version) AS version FROM packs WHERE status = 'PUBLISHED'
                        """ + ofMod(modId) + """
                            GROUP BY mod_id, platform) n
                        WHERE NOT EXISTS (SELECT 1 FROM bakes b WHERE b.mod_id = n.mod_id AND b.version = n.version
                            AND (b.baker = :baker AND b.state <> 'FAILED' OR b.state IN
                        """ + BakeState.PENDING + """
                        )) AND (SELECT COUNT(*) FROM bakes b WHERE b.mod_id = n.mod_id AND b.version = n.version
                            AND b.baker = :baker) <
                        """ + MOST_FAILED_UPGRADES)
                .bindMap(valuesOf(modId))
                .bind("baker", baker)
                .execute();
        if (queued > 0) {
            scheduleRebakes(handle, modId);
        }
        return queued;
    }

    /** Queues the check and signing of what a worker has baked. */
    public void addSigning(Handle handle, long bakeId) {
        schedule(handle, Lane.SIGN, bakeId, TOP_PRIORITY);
    }

    private void scheduleRebakes(Handle handle, @Nullable String modId) {
        insertTasks(handle, Lane.BAKE, REBAKE_PRIORITY, "rebake AND state = 'QUEUED'" + ofMod(modId), valuesOf(modId));
    }

    private static String ofMod(@Nullable String modId) {
        return modId == null ? "" : " AND mod_id = :mod";
    }

    private static Map<String, Object> valuesOf(@Nullable String modId) {
        return modId == null ? Map.of() : Map.of("mod", modId);
    }

    private void schedule(Handle handle, Lane lane, long bakeId, int priority) {
        insertTasks(handle, lane, priority, "id = :id", Map.of("id", bakeId));
    }

    private void insertTasks(Handle handle, Lane lane, int priority, String whichBakes, Map<String, Object> values) {
        handle.createUpdate("INSERT INTO " + lane.table()
                        + " (task_name, task_instance, execution_time, picked, version, priority)"
                        + " SELECT CAST(:task AS VARCHAR), CAST(id AS VARCHAR), CURRENT_TIMESTAMP, FALSE, 1, CAST(:priority AS SMALLINT)"
                        + " FROM bakes WHERE " + whichBakes + " ON CONFLICT DO NOTHING")
                .bind("task", lane.task())
                .bind("priority", priority)
                .bindMap(values)
                .execute();
        WorkSignals.send(handle, lane);
        handle.afterCommit(pollers.getOrDefault(lane, () -> {}));
    }
}
