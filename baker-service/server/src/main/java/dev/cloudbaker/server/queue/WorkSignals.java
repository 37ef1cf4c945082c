package dev.cloudbaker.server.queue;

import dev.cloudbaker.server.storage.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGConnection;

/** Tells the other processes on a PostgreSQL database that a lane has new work. Their polling finds whatever this misses. */
public final class WorkSignals {
    private static final Logger LOG = Logger.getLogger(WorkSignals.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private WorkSignals() {}

    /** Listens for as long as the process runs, on a connection of its own. */
    public static void listen(Database database, Lane lane, Runnable poll) {
        Thread thread = new Thread(() -> listenThroughOutages(database, lane, poll), lane.table() + "-signals");
        thread.setDaemon(true);
        thread.start();
    }

    /** It arrives when the transaction commits. */
    static void send(Handle handle, Lane lane) {
        if (!Database.isEmbedded(handle)) {
            handle.execute("NOTIFY " + lane.table());
        }
    }

    private static void listenThroughOutages(Database database, Lane lane, Runnable poll) {
        while (!Thread.currentThread().isInterrupted()) {
            try (Connection connection = database.connectApart();
                    Statement statement = connection.createStatement()) {
                statement.execute("LISTEN " + lane.table());
                while (connection.isValid((int) PATIENCE.toSeconds())) {
                    if (connection.unwrap(PGConnection.class).getNotifications((int) PATIENCE.toMillis()).length > 0) {
                        poll.run();
                    }
                }
            } catch (SQLException e) {
                LOG.debugf("Not listening for work: %s", e);
            }
            LockSupport.parkNanos(PATIENCE.toNanos());
        }
    }
}
