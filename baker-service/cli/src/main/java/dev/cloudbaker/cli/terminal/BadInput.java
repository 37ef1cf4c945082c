package dev.cloudbaker.cli.terminal;

/** Something that the user can put right. The message, which names the cause and the remedy, is all that they see. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInput(String message) {
        super(message);
    }
}
