package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.JobFolder;
import java.nio.file.Path;
import java.util.List;

/** What a bake process can reach. */
public interface Sandbox {
    /** The words that go before the bake's command. Besides the runtime, the process may read the files {@code alsoRead}. */
    List<String> enter(JobFolder job, List<Path> alsoRead);

    /** The job's folder as the process sees it. */
    Path inside(JobFolder job);
}
