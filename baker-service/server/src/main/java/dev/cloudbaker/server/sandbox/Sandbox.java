package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.JobFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What a bake process can reach. */
public interface Sandbox {
    /** Readies a job's folder, and returns the words that go before the bake's command. */
    List<String> enter(JobFolder job, Path textureCache) throws IOException;

    /** The job's folder as the process sees it. */
    Path inside(JobFolder job);
}
