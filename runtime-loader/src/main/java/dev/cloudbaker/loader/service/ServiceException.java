package dev.cloudbaker.loader.service;

import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;

/** The service refused a request, or no usable answer came. A fault of the local disk is never one of these. */
public final class ServiceException extends IOException {
    /** The status when there was no usable answer. */
    public static final int NO_ANSWER = 0;

    private static final long serialVersionUID = 1L;

    private final int status;
    private final Duration retryAfter;

    public ServiceException(int status, String message, Duration retryAfter) {
        super(message);
        this.status = status;
        this.retryAfter = retryAfter;
    }

    /** An answer that is not what the API promises, as when a proxy or a sign-in page stands in the way. */
    public static ServiceException garbled(String message) {
        return new ServiceException(NO_ANSWER, message, Duration.ZERO);
    }

    static ServiceException unreachable(URI address, IOException cause) {
        String why = cause instanceof UnknownHostException
                ? "unknown host"
                : Objects.requireNonNullElse(
                        cause.getMessage(), cause.getClass().getSimpleName());
        ServiceException failure = garbled("No answer from " + address.getScheme() + "://" + address.getAuthority()
                + " (" + why + "). Check the address and the network");
        failure.initCause(cause);
        return failure;
    }

    /** The HTTP status, or {@link #NO_ANSWER}. */
    public int status() {
        return status;
    }

    /** How long the service asked to be left alone; zero if it did not say. */
    public Duration retryAfter() {
        return retryAfter;
    }

    /** Whether the same request may succeed later. */
    public boolean isPassing() {
        return status == NO_ANSWER || status == 408 || status == 429 || (status >= 500 && status != 507);
    }
}
