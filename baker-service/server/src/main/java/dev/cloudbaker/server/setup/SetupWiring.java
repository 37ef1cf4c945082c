package dev.cloudbaker.server.setup;

import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pack.profile.Profiles;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Turns the settings into what the other packages are built from. */
@Singleton
class SetupWiring {
    @Produces
    @Singleton
    @Startup
    Profile profile(Settings settings) {
        try {
            return settings.profile().isPresent()
                    ? Profiles.read(settings.profile().get())
                    : Profiles.defaults();
        } catch (IOException e) {
            throw new ConfigurationException(e.getMessage());
        }
    }

    @Produces
    @Singleton
    DataFolder dataFolder(Settings settings) {
        try {
            return DataFolder.claim(settings.data());
        } catch (IOException e) {
            throw new ConfigurationException("The data folder " + settings.data() + " cannot be used: " + e);
        }
    }

    void stopWithParent(@Observes StartupEvent started, Settings settings) {
        if (!settings.stopWithParent()) {
            return;
        }
        Thread watcher = new Thread(SetupWiring::stopWhenInputCloses, "parent-watch");
        watcher.setDaemon(true);
        watcher.start();
    }

    private static void stopWhenInputCloses() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            // The parent was killed. Draining would only keep the port and the folder from its successor.
            Runtime.getRuntime().halt(1);
        }
    }
}
