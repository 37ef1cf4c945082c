package dev.cloudbaker.benchmarks;

import java.io.IOException;

/** One subject of the table. */
interface Row {
    /** Measures, and gives each figure to {@link Bench#report}. */
    void run(Bench bench) throws IOException, InterruptedException;
}
