package dev.cloudbaker.cli.serve;

import dev.cloudbaker.cli.terminal.BadInput;
import dev.cloudbaker.contract.job.BakeExit;
import dev.cloudbaker.pack.profile.Profiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs the service until it is stopped. */
@Command(
        name = "serve",
        description = "Run the service. By default it keeps everything in one folder and listens on loopback.",
        footer = "%nFurther settings, such as PostgreSQL and S3, come from the environment: see docs/operators.md.")
public final class ServeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--port",
            paramLabel = "N",
            defaultValue = "${env:QUARKUS_HTTP_PORT:-8080}",
            description = "Default: 8080. 0 takes a free one.")
    private int port;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            defaultValue = "${env:QUARKUS_HTTP_HOST:-127.0.0.1}",
            description = "The address to listen on. Default: 127.0.0.1.")
    private String host = "";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:BAKER_DATA:-data}",
            description = "Holds the database, the files, the signing key and admin.token. Default: data.")
    private Path data = Path.of("");

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description =
                    "Budgets and limits in place of the defaults, or godot-4.6 for packs that Godot 4.6 plays on a Quest.")
    private @Nullable Path profile;

    @Option(
            names = "--metrics-port",
            paramLabel = "N",
            defaultValue = "${env:QUARKUS_MANAGEMENT_PORT:-0}",
            description = "For health probes and metrics. Default: a free one.")
    private int metricsPort;

    @Option(names = "--demo", description = "Add generated sample mods, once.")
    private boolean demo;

    @Override
    public Integer call() throws IOException, InterruptedException {
        InetSocketAddress address = freeAddress();
        Map<String, Object> settings = new TreeMap<>(Map.of(
                "baker.data", data.toAbsolutePath(),
                "quarkus.http.host", address.getAddress().getHostAddress(),
                "quarkus.http.port", address.getPort(),
                "quarkus.management.port", metricsPort));
        if (profile != null) {
            settings.put("baker.profile", Profiles.isNamed(profile) ? profile : profile.toAbsolutePath());
        }
        try (ServerProcess server = ServerProcess.start(settings)) {
            InetSocketAddress reachable = address.getAddress().isAnyLocalAddress()
                    ? new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort())
                    : address;
            if (!server.awaitListening(reachable)) {
                throw new BadInput("The service did not start: the lines above say why");
            }
            welcome(reachable);
            return (server.awaitEnd() ? BakeExit.WITHIN_BUDGET : BakeExit.OUR_FAULT).ordinal();
        }
    }

    private void welcome(InetSocketAddress address) throws IOException, InterruptedException {
        String ip = address.getAddress().getHostAddress();
        String url = "http://" + (ip.contains(":") ? "[" + ip + "]" : ip) + ":" + address.getPort();
        Path tokenFile = data.toAbsolutePath().normalize().resolve("admin.token");
        String configuredToken = System.getenv("BAKER_ADMIN_TOKEN");
        PrintWriter out = spec.commandLine().getOut();
        if (demo) {
            String token = configuredToken != null ? configuredToken : Files.readString(tokenFile);
            new Demo(url, token.strip(), spec.commandLine().getErr()).addOnce(data);
        }
        out.printf("%nCloud Baker is running at %s%n", url);
        if (configuredToken == null && Files.exists(tokenFile)) {
            out.printf("The admin's token is in %s%n", tokenFile);
            out.printf("Sign in with it at %s/console, or upload a model:%n%n", url);
            out.printf(
                    "  curl -H \"Authorization: Bearer $(cat '%s')\" -F file=@model.glb -F type=environment %s/api/v1/mods%n%n",
                    tokenFile.toString().replace("'", "'\\''"), url);
        }
        out.flush();
    }

    /** Tried here, so that a port in use is one clear line, and is not mistaken for the service once it is started. */
    private InetSocketAddress freeAddress() {
        try (ServerSocket trial = new ServerSocket(port, 1, InetAddress.getByName(host))) {
            return new InetSocketAddress(InetAddress.getByName(host), trial.getLocalPort());
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInput("Cannot listen on " + host + ", port " + port + " (" + e.getMessage()
                    + "). Choose another with --port or --host");
        }
    }
}
