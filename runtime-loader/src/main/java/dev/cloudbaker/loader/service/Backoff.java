package dev.cloudbaker.loader.service;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How a passing failure is retried: each wait is about twice the last, and never less than {@code Retry-After}.
 *
 * @param longestWait if the service asks for more than this, the failure is thrown instead
 */
public record Backoff(int attempts, Duration firstWait, Duration longestWait, Sleeper sleeper) {
    /** Six attempts over about six seconds, or longer if the service asks. */
    public static final Backoff DEFAULT =
            new Backoff(6, Duration.ofMillis(250), Duration.ofSeconds(30), wait -> Thread.sleep(wait.toMillis()));

    /** One attempt. */
    public static final Backoff NONE = new Backoff(1, Duration.ZERO, Duration.ZERO, wait -> {});

    /** Waits. */
    public interface Sleeper {
        void sleep(Duration wait) throws InterruptedException;
    }

    /** Something that is safe to do again. */
    public interface Attempt<T> {
        T run() throws IOException;
    }

    /** The result of the first attempt that succeeds. Interrupting the thread cancels it. */
    public <T> T run(Attempt<T> attempt) throws IOException {
        for (int failures = 1; ; failures++) {
            try {
                return attempt.run();
            } catch (ServiceException failure) {
                waitOrThrow(failure, failures);
            }
        }
    }

    /** Waits before the next attempt, or throws the failure if there should be none. */
    public void waitOrThrow(ServiceException failure, int failuresInARow) throws IOException {
        if (!failure.isPassing()
                || failuresInARow >= attempts
                || failure.retryAfter().compareTo(longestWait) > 0) {
            throw failure;
        }
        double doubled = Math.min(
                (double) longestWait.toMillis(), Math.scalb((double) firstWait.toMillis(), failuresInARow - 1));
        // The jitter keeps games that lost the service together from returning together.
        long millis = (long) (doubled * ThreadLocalRandom.current().nextDouble(0.6, 1));
        try {
            sleeper.sleep(
                    Duration.ofMillis(Math.max(millis, failure.retryAfter().toMillis())));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Cancelled");
        }
    }
}
