package dev.cloudbaker.server.bake;

import dev.cloudbaker.server.http.UserText;

/** What a bake process wrote is not what it was asked for. The same upload would give the same again. */
final class BadOutput extends Exception {
    private static final long serialVersionUID = 1L;

    BadOutput(String fault) {
        super(fault);
    }

    static void require(boolean holds, String fault) throws BadOutput {
        if (!holds) {
            throw new BadOutput(fault);
        }
    }

    /** For the creator. */
    String reason() {
        return "The baker's output failed the service's checks, and nothing was signed: "
                + UserText.line(String.valueOf(getMessage()), 500) + ". Tell the service's operator";
    }
}
