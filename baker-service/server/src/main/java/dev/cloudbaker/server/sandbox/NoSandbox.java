package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jboss.logging.Logger;

/** Leaves the process with everything that the service's user can reach. */
public final class NoSandbox implements Sandbox {
    private static final Logger LOG = Logger.getLogger(NoSandbox.class);

    @Override
    public List<String> enter(JobFolder job, Path textureCache) {
        try {
            Files.createSymbolicLink(job.textureCache(), textureCache);
        } catch (IOException e) {
            LOG.debugf("Baking without the texture cache, which cannot be linked to: %s", e);
        }
        return List.of();
    }

    @Override
    public Path inside(JobFolder job) {
        return job.root();
    }
}
