package dev.cloudbaker.server.bake;

import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.server.sandbox.BakeLauncher;
import dev.cloudbaker.server.sandbox.Bubblewrap;
import dev.cloudbaker.server.sandbox.NoSandbox;
import dev.cloudbaker.server.setup.DataFolder;
import dev.cloudbaker.server.setup.Scratch;
import dev.cloudbaker.server.setup.Settings;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Finds out at the start whether bakes can be confined, and refuses to expose them if they cannot. */
@Singleton
class LauncherWiring {
    private static final Logger LOG = Logger.getLogger(LauncherWiring.class);

    @Produces
    @Singleton
    BakeLauncher launcher(
            Settings settings,
            Profile profile,
            DataFolder data,
            @ConfigProperty(name = "quarkus.http.host") String host,
            @ConfigProperty(name = "quarkus.oidc.tenant-enabled") boolean strangersSignIn)
            throws IOException, InterruptedException {
        Settings.Bake bake = settings.bake();
        BakeLauncher.Program program = program(bake);
        var caps = new BakeLauncher.Caps(
                Duration.ofSeconds(profile.limits().bakeSeconds()),
                profile.limits().bakeMemoryBytes(),
                bake.disk().asLongValue());
        String obstacle = bake.sandbox() + " is not installed";
        Optional<Path> bubblewrap = BakeLauncher.findProgram(bake.sandbox());
        if (bubblewrap.isPresent()) {
            BakeLauncher confined = new BakeLauncher(
                    new Bubblewrap(bubblewrap.get(), program.javaHome(), program.classpath()), program, caps);
            try (Scratch scratch = data.scratch()) {
                Optional<String> failure = confined.trial(scratch.folder());
                if (failure.isEmpty()) {
                    return confined;
                }
                obstacle = failure.get();
            }
        }
        String warning =
                "Bakes have no sandbox (" + obstacle + "), so a hostile upload could reach whatever this user can. ";
        if (!bake.allowUnsandboxed() && (strangersSignIn || !isAlone(settings, host))) {
            throw new ConfigurationException(
                    warning + "Install bubblewrap and allow user namespaces, or serve only loopback with"
                            + " the embedded database and store and no OIDC, or accept the risk with baker.bake.allow-unsandboxed=true");
        }
        LOG.warn(warning
                + (bake.allowUnsandboxed() ? "Bake only files that you trust" : "Only what an admin uploads is baked"));
        return new BakeLauncher(new NoSandbox(), program, caps);
    }

    private static boolean isAlone(Settings settings, String host) throws UnknownHostException {
        return settings.database().url().isEmpty()
                && settings.s3().bucket().isEmpty()
                && InetAddress.getByName(host).isLoopbackAddress();
    }

    private static BakeLauncher.Program program(Settings.Bake bake) {
        String classpath = bake.classpath()
                .orElseThrow(() -> new ConfigurationException(
                        "A worker needs baker.bake.classpath. Start the service with 'baker serve', which sets it"));
        List<String> entries = Pattern.compile(File.pathSeparator)
                .splitAsStream(classpath)
                .map(entry -> new File(new File(entry).toURI().normalize()).getPath())
                .toList();
        return new BakeLauncher.Program(
                Path.of(System.getProperty("java.home")),
                bake.javaOptions().orElse(List.of()),
                entries,
                bake.savedClasses().map(Path::toAbsolutePath).orElse(null),
                bake.mainClass());
    }
}
