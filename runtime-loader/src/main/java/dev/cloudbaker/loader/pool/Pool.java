package dev.cloudbaker.loader.pool;

import java.util.ArrayDeque;
import java.util.function.Supplier;

/** Objects made ahead of need. Its size is a floor: past it, it grows, and says so. */
public final class Pool<T extends Pooled> {
    /** A pool's size, and the most that were taken from it at once. */
    public record Use(int capacity, int peak) {}

    private final Supplier<T> blank;
    private final Runnable onGrowth;
    private final ArrayDeque<T> free;
    private int capacity;
    private int peak;

    /** A pool of 1.2 times {@code expected}, rounded up. */
    public Pool(int expected, Supplier<T> blank, Runnable onGrowth) {
        this.blank = blank;
        this.onGrowth = onGrowth;
        capacity = (int) ((6L * expected + 4) / 5);
        free = new ArrayDeque<>(capacity);
        while (free.size() < capacity) {
            free.push(blank.get());
        }
    }

    /** Takes an object, reset and shown. */
    public T obtain() {
        if (free.isEmpty()) {
            onGrowth.run();
            free.push(blank.get());
            capacity++;
        }
        T object = free.pop();
        object.reset();
        object.shown = true;
        peak = Math.max(peak, capacity - free.size());
        return object;
    }

    /**
     * Hides an object and takes it back.
     *
     * @throws IllegalStateException if it is back already
     */
    public void release(T object) {
        if (!object.shown) {
            throw new IllegalStateException("This " + object.getClass().getSimpleName()
                    + " was released twice: ask isShown() before a hit or a miss");
        }
        object.shown = false;
        free.push(object);
    }

    public int capacity() {
        return capacity;
    }

    public Use use() {
        return new Use(capacity, peak);
    }

    void forgetPeak() {
        peak = capacity - free.size();
    }
}
