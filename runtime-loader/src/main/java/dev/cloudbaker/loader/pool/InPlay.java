package dev.cloudbaker.loader.pool;

import java.util.ArrayList;
import java.util.List;

/** The objects taken from one pool, oldest first. One that is released keeps its place, hidden, until the next frame. */
public final class InPlay<T extends Pooled> {
    private final Pool<T> pool;
    private final List<T> taken;

    InPlay(Pool<T> pool) {
        this.pool = pool;
        taken = new ArrayList<>(pool.capacity());
    }

    public int size() {
        return taken.size();
    }

    public T get(int index) {
        return taken.get(index);
    }

    public Pool.Use use() {
        return pool.use();
    }

    T add() {
        T object = pool.obtain();
        taken.add(object);
        return object;
    }

    void release(T object) {
        pool.release(object);
    }

    /** Closes the gaps that releases left. It must come between a release and the next addition. */
    void sweep() {
        int kept = 0;
        for (int i = 0; i < taken.size(); i++) {
            if (taken.get(i).shown) {
                taken.set(kept++, taken.get(i));
            }
        }
        while (taken.size() > kept) {
            taken.remove(taken.size() - 1);
        }
    }

    void releaseAll() {
        sweep();
        taken.forEach(pool::release);
        taken.clear();
        pool.forgetPeak();
    }
}
