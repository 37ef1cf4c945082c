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
        insertTasks(handle, Lane.BAKE, REBAKE_PRIORITY, "rebake AND state = 'QUEUED'");
        return queued;
    }

    /** Queues the check and signing of what a worker has baked. */
    public void addSigning(Handle handle, long bakeId) {
        schedule(handle, Lane.SIGN, bakeId, TOP_PRIORITY);
    }

    private void schedule(Handle handle, Lane lane, long bakeId, int priority) {
        insertTasks(handle, lane, priority, "id = " + bakeId);
    }

    private void insertTasks(Handle handle, Lane lane, int priority, String whichBakes) {
        handle.execute(
                "INSERT INTO " + lane.table() + " (task_name, task_instance, execution_time, picked, version, priority)"
                        + " SELECT CAST(? AS VARCHAR), CAST(id AS VARCHAR), CURRENT_TIMESTAMP, FALSE, 1, CAST(? AS SMALLINT)"
                        + " FROM bakes WHERE " + whichBakes + " ON CONFLICT DO NOTHING",
                lane.task(),
                priority);
        handle.afterCommit(pollers.getOrDefault(lane, () -> {}));
    }
}
