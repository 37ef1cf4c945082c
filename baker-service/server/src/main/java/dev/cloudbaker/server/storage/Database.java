package dev.cloudbaker.server.storage;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.h2.jdbc.JdbcConnection;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/** H2 or PostgreSQL, migrated and pooled. Any record of the service maps from a row by its components' names. */
public final class Database implements AutoCloseable {
    /** SQLSTATE classes that blame the statement: bad data, a constraint, syntax. */
    private static final Pattern OUR_MISTAKE = Pattern.compile("(22|23|42).*");

    /** For each statement, waits for locks included. No request needs a tenth of it. */
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    /** For statements over a whole table. It stays under the time after which a silent PostgreSQL is given up. */
    private static final Duration BULK_TIME_LIMIT = Duration.ofSeconds(110);

    private static final Logger LOG = Logger.getLogger(Database.class);

    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final @Nullable EmbeddedFile file;

    private Database(HikariConfig config, @Nullable EmbeddedFile file) {
        this.file = file;
        config.setConnectionTimeout(Duration.ofSeconds(5).toMillis());
        config.setValidationTimeout(Duration.ofSeconds(2).toMillis());
        // The second frees rows that were locked by a process that froze.
        config.setConnectionInitSql(
                limitOf(TIME_LIMIT) + (file == null ? "; SET idle_in_transaction_session_timeout = '30s'" : ""));
        try {
            pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw new ConfigurationException("The database cannot be opened: " + e.getCause());
        }
        // Of the embedded database, this only checks the history.
        Migrations.of(config.getJdbcUrl(), config.getUsername(), config.getPassword())
                .migrate();
        RowMapperFactory records = (type, registry) -> type instanceof Class<?> row && row.isRecord()
                ? Optional.of(ConstructorMapper.of(row))
                : Optional.empty();
        jdbi = Jdbi.create(pool).registerRowMapper(records);
    }

    /** Opens the embedded database in a folder. */
    public static Database embedded(Path folder) {
        EmbeddedFile file = new EmbeddedFile(folder);
        file.migrate();
        HikariConfig config = new HikariConfig();
        config.setDriverClassName("org.h2.Driver");
        config.setJdbcUrl(file.url());
        return new Database(config, file);
    }

    /** Connects to PostgreSQL. */
    public static Database postgres(String url, @Nullable String user, @Nullable String password, int connections) {
        HikariConfig config = new HikariConfig();
        config.setDriverClassName("org.postgresql.Driver");
        config.setJdbcUrl(url);
        config.setUsername(user);
        config.setPassword(password);
        config.setMaximumPoolSize(connections);
        config.addDataSourceProperty("socketTimeout", "120");
        return new Database(config, null);
    }

    public DataSource dataSource() {
        return pool;
    }

    /** Whether this process is the only one that can use it. */
    public boolean isEmbedded() {
        return file != null;
    }

    /** Runs statements that each stand alone: reads, and writes that nothing else depends on. */
    public <T> T query(Function<Handle, T> statements) {
        try {
            return jdbi.withHandle(handle -> {
                T result = statements.apply(handle);
                compact(handle);
                return result;
            });
        } catch (JdbiException e) {
            boolean outage = e.getCause() instanceof SQLException cause
                    && !OUR_MISTAKE.matcher(String.valueOf(cause.getSQLState())).matches();
            if (!outage) {
                throw e;
            }
            // Connections that look idle may be broken, and H2 reopens its file only for a new one.
            pool.getHikariPoolMXBean().softEvictConnections();
            throw new Unavailable("database", e);
        }
    }

    /** Runs statements as one transaction, which is on disk when this returns. */
    public <T> T transaction(Function<Handle, T> statements) {
        return query(handle -> commit(handle, statements));
    }

    /** A {@link #transaction} whose statements may each take minutes. No anonymous request starts one. */
    public <T> T bulkTransaction(Function<Handle, T> statements) {
        return query(handle -> {
            handle.execute(limitOf(BULK_TIME_LIMIT));
            try {
                return commit(handle, statements);
            } finally {
                handle.execute(limitOf(TIME_LIMIT));
            }
        });
    }

    /** Makes the transactions that name the same row of the table {@code locks} take turns, in every process. */
    public static void lock(Handle handle, String name) {
        handle.select("SELECT name FROM locks WHERE name = ? FOR UPDATE", name)
                .mapTo(String.class)
                .one();
    }

    /** As {@link #isEmbedded()}, for code that has only a handle. */
    public static boolean isEmbedded(Handle handle) {
        try {
            return handle.getConnection().isWrapperFor(JdbcConnection.class);
        } catch (SQLException e) {
            throw new ConnectionException(e);
        }
    }

    /** What follows a table's name to make H2 read an index. It may otherwise sort all of a key's rows to find the first few. */
    public static String usingIndex(Handle handle, String index) {
        return isEmbedded(handle) ? " USE INDEX (" + index + ")" : "";
    }

    /** A connection outside the pool, for what lasts as long as a session does. */
    public Connection connectApart() throws SQLException {
        return DriverManager.getConnection(pool.getJdbcUrl(), pool.getUsername(), pool.getPassword());
    }

    /** A {@link #transaction} without a result. */
    public void change(Consumer<Handle> statements) {
        transaction(handle -> {
            statements.accept(handle);
            return true;
        });
    }

    @Override
    public void close() {
        pool.close();
    }

    private <T> T commit(Handle handle, Function<Handle, T> statements) {
        T result = handle.inTransaction(statements::apply);
        if (isEmbedded()) {
            // On macOS, only this empties the drive's own cache.
            handle.execute("CHECKPOINT SYNC");
        }
        return result;
    }

    private String limitOf(Duration limit) {
        return (file == null ? "SET statement_timeout = " : "SET QUERY_TIMEOUT ") + limit.toMillis();
    }

    /** The caller's work is done, whatever becomes of this. */
    private void compact(Handle handle) {
        try {
            if (file != null) {
                file.compact(handle.getConnection());
            }
        } catch (SQLException | RuntimeException e) {
            LOG.warnf("The database's file was not compacted: %s", e);
        }
    }
}
