package dev.cloudbaker.cli;

import dev.cloudbaker.testing.Prerequisites;
import java.nio.file.Path;

/** This module's test classes run in two JVMs at once, since most of them wait for one busy child process. */
public final class TestFork {
    private TestFork() {}

    /** A folder of the build's for this JVM alone. The second JVM's has a number. */
    public static Path folder(String name) {
        int fork = Integer.getInteger("tests.fork", 1);
        return Prerequisites.root().resolve("baker-service/cli/target/" + name + (fork == 1 ? "" : "-" + fork));
    }
}
