package dev.cloudbaker.loader.monitor;

/**
 * A named part of a frame. Get it once from {@link FrameMonitor#scope}, then on the frame thread either pair {@link
 * #enter} with {@link #close} or write {@code try (Scope drawing = draw.enter()) {...}}. Scopes nest.
 */
public final class Scope implements AutoCloseable {
    private final ScopeStack stack;
    private final int index;

    Scope(ScopeStack stack, int index) {
        this.stack = stack;
        this.index = index;
    }

    public Scope enter() {
        if (stack.on) {
            stack.push(index);
        }
        return this;
    }

    @Override
    public void close() {
        if (stack.on) {
            stack.pop(index);
        }
    }
}
