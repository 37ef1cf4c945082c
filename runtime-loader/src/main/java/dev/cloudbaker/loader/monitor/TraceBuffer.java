package dev.cloudbaker.loader.monitor;

/** Closed scopes in the order that they closed, until the room runs out. */
final class TraceBuffer {
    final int[] scopes;
    final long[] starts;
    final long[] ends;
    int size;
    long dropped;

    TraceBuffer(int capacity) {
        scopes = new int[capacity];
        starts = new long[capacity];
        ends = new long[capacity];
    }

    void add(int scope, long start, long end) {
        if (size == scopes.length) {
            dropped++;
            return;
        }
        scopes[size] = scope;
        starts[size] = start;
        ends[size++] = end;
    }

    void clear() {
        size = 0;
        dropped = 0;
    }
}
