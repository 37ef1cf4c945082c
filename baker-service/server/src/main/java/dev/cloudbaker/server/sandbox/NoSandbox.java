package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.JobFolder;
import java.nio.file.Path;
import java.util.List;

/** Leaves the process with everything that the service's user can reach. */
public final class NoSandbox implements Sandbox {
    @Override
    public List<String> enter(JobFolder job, List<Path> alsoRead) {
        return List.of();
    }

    @Override
    public Path inside(JobFolder job) {
        return job.root();
    }
}
