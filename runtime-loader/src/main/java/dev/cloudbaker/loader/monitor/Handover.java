package dev.cloudbaker.loader.monitor;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** A ring of objects that one thread fills, with no lock or allocation, and another reads and replaces with blanks. */
final class Handover<T> {
    private final Object[] slots;
    private final Supplier<T> blank;
    private volatile long published;
    private volatile long read;

    Handover(int capacity, Supplier<T> blank) {
        this.blank = blank;
        slots = new Object[capacity + 1];
        for (int slot = 0; slot < slots.length; slot++) {
            slots[slot] = blank.get();
        }
    }

    /** The object to fill, which the reader cannot see until it is published. */
    T current() {
        return at(published);
    }

    /** Passes the current object on. If the reader is a whole ring behind, it stays current and false is returned. */
    boolean publish() {
        long count = published;
        if (count - read == slots.length - 1) {
            return false;
        }
        published = count + 1;
        return true;
    }

    void drain(Consumer<T> reader) {
        for (long next = read; next < published; next++) {
            reader.accept(at(next));
            slots[(int) (next % slots.length)] = blank.get();
            read = next + 1;
        }
    }

    @SuppressWarnings("unchecked")
    private T at(long position) {
        return (T) slots[(int) (position % slots.length)];
    }
}
