package dev.cloudbaker.server.sandbox;

import dev.cloudbaker.contract.job.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Guards the reading of what a bake process left. */
public final class OutputFiles {
    private OutputFiles() {}

    /** Whether this is an ordinary file of the job's folder. A link there would be followed with the service's rights. */
    public static boolean isPlain(JobFolder job, Path file) throws IOException {
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && file.toRealPath()
                        .equals(job.root().toRealPath().resolve(job.root().relativize(file)));
    }
}
