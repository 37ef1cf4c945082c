package dev.cloudbaker.pipeline.image;

import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

/** Bytes where native code can read them: in place if they are direct, else a copy that closing frees. */
final class NativeBytes implements AutoCloseable {
    private final ByteBuffer buffer;
    private final boolean owned;

    private NativeBytes(ByteBuffer buffer, boolean owned) {
        this.buffer = buffer;
        this.owned = owned;
    }

    static NativeBytes of(ByteBuffer bytes) {
        if (bytes.isDirect()) {
            return new NativeBytes(bytes, false);
        }
        NativeBytes copy = allocate(bytes.remaining());
        copy.buffer.put(0, bytes, bytes.position(), bytes.remaining());
        return copy;
    }

    static NativeBytes allocate(int length) {
        return new NativeBytes(MemoryUtil.memAlloc(length), true);
    }

    ByteBuffer buffer() {
        return buffer;
    }

    @Override
    public void close() {
        if (owned) {
            MemoryUtil.memFree(buffer);
        }
    }
}
