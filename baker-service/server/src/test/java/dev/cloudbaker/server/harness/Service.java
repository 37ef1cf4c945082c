package dev.cloudbaker.server.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cloudbaker.pack.api.DeviceToken;
import dev.cloudbaker.pack.signature.SigningKey;
import dev.cloudbaker.server.account.Role;
import dev.cloudbaker.server.sandbox.BakeLauncher;
import dev.cloudbaker.testing.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The packaged service, in a process of its own on free loopback ports, baking with {@link FakeBake}. A start costs
 * seconds, so a test that needs no settings of its own uses {@link #shared} and makes its own accounts.
 */
public final class Service implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofMinutes(Long.getLong("tests.patience", 3));
    private static final Pattern LISTENING =
            Pattern.compile("Listening on: http://[^:]+:(\\d+)\\. Management .*? http://[^:]+:(\\d+)");
    private static Service shared;

    private final Path data;
    private final Map<String, String> settings;
    private final Process process;
    private final Path log;
    private URI address;
    private URI management;

    private Service(Path data, Map<String, String> settings, List<String> wrapper) throws IOException {
        this.data = data;
        this.settings = settings;
        log = Files.createTempFile(Files.createDirectories(Path.of("target/service-logs")), "service", ".log");
        List<String> command = new ArrayList<>(wrapper);
        Collections.addAll(
                command,
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                // Checking bytecode is a sixth of a start.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote");
        Collections.addAll(
                command,
                "-jar",
                Path.of("target/quarkus-app/quarkus-run.jar").toAbsolutePath().toString());
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        Map<String, String> all = new LinkedHashMap<>(Map.of(
                "baker.data",
                data.toString(),
                "baker.stop-with-parent",
                "true",
                "baker.bake.classpath",
                String.join(File.pathSeparator, FakeBaker.shared().classpath()),
                "baker.bake.saved-classes",
                FakeBaker.shared().savedClasses().toString(),
                "baker.bake.main-class",
                FakeBake.class.getName(),
                "baker.bake.java-options",
                "-XX:TieredStopAtLevel=1",
                "baker.bake.allow-unsandboxed",
                Boolean.toString(BakeLauncher.findProgram("bwrap").isEmpty()),
                "baker.bake.retry-delay",
                "100ms",
                "quarkus.http.port",
                "0",
                "quarkus.management.port",
                "0"));
        all.forEach((name, value) -> builder.environment().put(variableOf(name), value));
        settings.forEach((name, value) -> builder.environment().put(variableOf(name), value));
        process = builder.start();
    }

    /** One service for the whole test run: on the embedded database, or with {@code -Dtests.postgres} on PostgreSQL. */
    public static synchronized Service shared() throws IOException {
        if (shared == null) {
            Map<String, String> settings = new HashMap<>(
                    Map.of("baker.bake.concurrency", "2", "baker.limits.device-tokens-per-hour", "10000"));
            if (Boolean.getBoolean("tests.postgres")) {
                Prerequisites.program("bwrap");
                Path keys = Files.writeString(
                        Path.of("target/shared.keys").toAbsolutePath(), Keys.fileWith(SigningKey.generate()));
                settings.put("baker.signing-keys", keys.toString());
                settings.putAll(Postgres.shared().settings(Postgres.shared().createDatabase()));
            }
            shared = start(Files.createTempDirectory(Path.of("target").toAbsolutePath(), "shared-service"), settings);
        }
        return shared;
    }

    /** Starts one and waits until it listens. Settings are named as properties or as environment variables. */
    public static Service start(Path data, Map<String, String> settings) throws IOException {
        return launch(data, settings, List.of()).ready();
    }

    /** Starts one, behind the words of {@code wrapper}, without waiting. */
    public static Service launch(Path data, Map<String, String> settings, List<String> wrapper) throws IOException {
        // Each new service would spend seconds finding an RSA key. The shared one does.
        if (!Files.exists(data)
                && settings.keySet().stream()
                        .map(Service::variableOf)
                        .noneMatch(name -> name.matches("BAKER_(SIGNING_KEYS|DATABASE_URL)"))) {
            Files.writeString(
                    Files.createDirectories(data).resolve("signing.keys"), Keys.fileWith(SigningKey.generate()));
        }
        return new Service(data, settings, wrapper);
    }

    /** Waits until it listens. */
    public Service ready() {
        await().atMost(PATIENCE)
                .until(() -> !process.isAlive() || LISTENING.matcher(log()).find());
        Matcher ports = LISTENING.matcher(log());
        assertThat(ports.find()).as("The service did not start:%n%s", log()).isTrue();
        address = URI.create("http://127.0.0.1:" + ports.group(1));
        management = URI.create("http://127.0.0.1:" + ports.group(2));
        return this;
    }

    /** Starts another on the same folder, with some settings changed. This one must have ended. */
    public Service restart(Map<String, String> changes) throws IOException {
        Map<String, String> changed = new HashMap<>(settings);
        changed.putAll(changes);
        return start(data, changed);
    }

    public URI address() {
        return address;
    }

    public Path data() {
        return data;
    }

    public Process process() {
        return process;
    }

    /** All that it has printed. */
    public String log() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A client with this token, or none if it is null. */
    public Client client(String token) {
        return new Client(address, token);
    }

    public Client anyone() {
        return client(null);
    }

    /** A client of the port for probes and metrics. */
    public Client management() {
        return new Client(management, null);
    }

    public Client admin() throws IOException {
        String configured = settings.getOrDefault("baker.admin-token", settings.get("BAKER_ADMIN_TOKEN"));
        return client(
                configured != null
                        ? configured
                        : Files.readString(data.resolve("admin.token")).strip());
    }

    /** A new account, by the admin's routes. */
    public Client account(String name, Role role) throws IOException {
        String id = admin().post("/accounts", Map.of("name", name, "role", role))
                .expect(201)
                .json()
                .get("id")
                .asText();
        return client(admin().post("/accounts/" + id + "/tokens", Map.of("label", "test"))
                .expect(201)
                .json()
                .get("token")
                .asText());
    }

    public Client creator() throws IOException {
        return account("Creator", Role.CREATOR);
    }

    public Client moderator() throws IOException {
        return account("Moderator", Role.MODERATOR);
    }

    public Client device() {
        return client(anyone().post("/devices", Map.of())
                .expect(201)
                .as(DeviceToken.class)
                .token());
    }

    /** Sends SIGTERM and waits. */
    public void stop() {
        process.toHandle().destroy();
        awaitExit();
    }

    /** Waits until it has ended by itself, and returns its exit code. */
    public int awaitExit() {
        await().atMost(PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** Sends SIGKILL and waits. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    /** The environment variable of a setting. */
    public static String variableOf(String setting) {
        return setting.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    }
}
