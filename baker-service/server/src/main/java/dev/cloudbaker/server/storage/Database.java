package dev.cloudbaker.server.storage;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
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

    private final HikariDataSource pool;
    private final Jdbi jdbi;

    private Database(HikariConfig config) {
        config.setConnectionTimeout(Duration.ofSeconds(5).toMillis());
        config.setValidationTimeout(Duration.ofSeconds(2).toMillis());
        try {
            pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw new ConfigurationException("The database cannot be opened: " + e.getCause());
        }
        // On connections of its own, since a long migration would meet the pool's time limits.
        Flyway.configure()
                .dataSource(config.getJdbcUrl(), config.getUsername(), config.getPassword())
                .failOnMissingLocations(true)
                .load()
                .migrate();
        RowMapperFactory records = (type, registry) -> type instanceof Class<?> row && row.isRecord()
                ? Optional.of(ConstructorMapper.of(row))
                : Optional.empty();
        jdbi = Jdbi.create(pool).registerRowMapper(records);
    }

    /** Opens the embedded database in a folder. */
    public static Database embedded(Path folder) {
        if (folder.toString().contains(";")) {
            throw new ConfigurationException("The embedded database cannot lie in " + folder + ": its path has a ';'");
        }
        HikariConfig config = new HikariConfig();
        config.setDriverClassName("org.h2.Driver");
        // "retry" survives a thread's interruption, which otherwise closes the file for everyone.
        config.setJdbcUrl("jdbc:h2:retry:" + folder.toAbsolutePath().resolve("baker")
                + ";MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE;WRITE_DELAY=0;LOCK_TIMEOUT=20000;DB_CLOSE_ON_EXIT=FALSE"
                + ";TRACE_LEVEL_FILE=0;QUERY_CACHE_SIZE=64");
        return new Database(config);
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
        // Rows locked by a process that froze are freed.
        config.setConnectionInitSql("SET idle_in_transaction_session_timeout = '30s'");
        return new Database(config);
    }

    public DataSource dataSource() {
        return pool;
    }

    /** Whether this process is the only one that can use it. */
    public boolean isEmbedded() {
        return pool.getJdbcUrl().startsWith("jdbc:h2:");
    }

    /** Runs statements that each stand alone: reads, and writes that a power cut may lose. */
    public <T> T query(Function<Handle, T> statements) {
        try {
            return jdbi.withHandle(statements::apply);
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
        return query(handle -> {
            T result = handle.inTransaction(statements::apply);
            if (isEmbedded()) {
                handle.execute("CHECKPOINT SYNC");
            }
            return result;
        });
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
}
