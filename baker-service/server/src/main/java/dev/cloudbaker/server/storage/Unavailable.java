package dev.cloudbaker.server.storage;

/** The database or the store cannot do its work just now. The message can be shown to anyone; the cause cannot. */
public final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unavailable(String part, Throwable cause) {
        super("The service's " + part + " is not available", cause);
    }
}
