package dev.cloudbaker.loader.monitor;

/** Running totals that only the platform can give. Each is read twice a frame, so none may allocate. */
public interface RuntimeProbe {
    /** What a total is when the platform cannot give it. */
    long UNKNOWN = -1;

    /** Measures nothing: no frame is found starved or held up by a collection, and allocation goes unmeasured. */
    RuntimeProbe NONE = new RuntimeProbe() {};

    /** The CPU time of the calling thread. */
    default long threadCpuNanos() {
        return UNKNOWN;
    }

    /** The heap bytes that the calling thread has allocated. */
    default long threadAllocatedBytes() {
        return UNKNOWN;
    }

    /** How long garbage collection has held all threads still. */
    default long collectionNanos() {
        return UNKNOWN;
    }
}
