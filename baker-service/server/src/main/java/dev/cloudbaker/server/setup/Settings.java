package dev.cloudbaker.server.setup;

import dev.cloudbaker.contract.job.JobFolder;
import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code baker.*} settings. The defaults are one process on one machine. */
@ConfigMapping(prefix = "baker")
public interface Settings {
    /** Holds scratch files and, unless other settings move them, the database, the store and the keys. */
    @WithDefault("data")
    Path data();

    @WithDefault("api,worker")
    Set<Duty> roles();

    /** A file of budgets and limits, in place of the defaults. */
    Optional<Path> profile();

    /** The key file, in place of {@code signing.keys} in the data folder. */
    Optional<Path> signingKeys();

    /** The first admin's token, in place of {@code admin.token} in the data folder. */
    Optional<String> adminToken();

    /** Uploads are refused when they would leave less room than this in the data folder. */
    @WithDefault("256M")
    MemorySize diskReserve();

    /** An upload is cut off when less than 64 KiB of it arrive in this time. */
    @WithDefault("60s")
    Duration uploadPatience();

    /**
     * How many proxies add to {@code X-Forwarded-For} on a request's way here. With 0, that header is never believed.
     * Unless this is set, only one on this machine is.
     */
    Optional<Integer> proxies();

    /** For a launcher: the service ends at once when its standard input closes. */
    @WithDefault("false")
    boolean stopWithParent();

    Postgres database();

    S3 s3();

    Bake bake();

    Oidc oidc();

    /** Whether this process answers requests and signs packs. */
    default boolean servesApi() {
        return roles().contains(Duty.API);
    }

    /** Whether this process runs bakes. */
    default boolean bakes() {
        return roles().contains(Duty.WORKER);
    }

    /** What a process is for. */
    enum Duty {
        API,
        WORKER
    }

    /** Without a URL, the database is embedded. */
    interface Postgres {
        Optional<String> url();

        Optional<String> user();

        Optional<String> password();

        @WithDefault("10")
        int connections();
    }

    /** Without a bucket, files are kept in the data folder. */
    interface S3 {
        Optional<String> bucket();

        /** For any store but Amazon's. */
        Optional<URI> endpoint();

        /** Where players reach the store, if not at {@link #endpoint}. */
        Optional<URI> publicEndpoint();

        @WithDefault("us-east-1")
        String region();

        Optional<String> accessKey();

        Optional<String> secretKey();

        @WithDefault("5m")
        Duration linkLifetime();
    }

    /** How bake processes are run. Their time and memory are in the profile. */
    interface Bake {
        /** The Java class path of a bake process. */
        Optional<String> classpath();

        /** The JVM's archive of the classes on that path, with which a bake process starts sooner. It may appear later. */
        Optional<Path> savedClasses();

        /** Whether an idle worker keeps one bake process started and warmed up. */
        @WithDefault("true")
        boolean standby();

        @WithDefault(JobFolder.MAIN_CLASS)
        String mainClass();

        /** The version of the baker on that class path. A new one re-bakes what is published. */
        @WithDefault("${quarkus.application.version}")
        String version();

        /** Further options for its JVM, separated by commas. */
        Optional<List<String>> javaOptions();

        @WithDefault("1")
        int concurrency();

        /** The bubblewrap program. */
        @WithDefault("bwrap")
        String sandbox();

        /** Accepts baking without a sandbox in a set-up that others can reach. */
        @WithDefault("false")
        boolean allowUnsandboxed();

        /** What one bake may write. */
        @WithDefault("8G")
        MemorySize disk();

        @WithDefault("512M")
        MemorySize cachePerCreator();

        @WithDefault("8G")
        MemorySize cacheTotal();

        /** A worker that misses four heartbeats loses its jobs. */
        @WithDefault("8s")
        Duration heartbeat();

        /** The wait before a first retry. It doubles with each. */
        @WithDefault("2s")
        Duration retryDelay();

        /** How long a stopping process waits for its bakes before it hands them back. */
        @WithDefault("30s")
        Duration drain();
    }

    /** The provider's groups that grant a role. Everyone else whom it signs in is a creator. */
    interface Oidc {
        @WithDefault("baker-moderator")
        String moderatorGroup();

        @WithDefault("baker-admin")
        String adminGroup();
    }
}
