package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.cache.Fingerprint;
import dev.cloudbaker.pipeline.scene.Primitive;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lists of levels in the {@link BakeCache}: for each its error, its length and its indices. */
final class CachedLevels {
    private CachedLevels() {}

    /** The levels that were kept for these inputs, or else newly made ones. */
    static List<Primitive.Level> get(
            BakeCache cache, Consumer<Fingerprint> inputs, Supplier<List<Primitive.Level>> maker) {
        return cache.isKept() ? read(cache.get(BakeCache.Kind.LEVELS, inputs, () -> write(maker.get()))) : maker.get();
    }

    private static ByteBuffer write(List<Primitive.Level> levels) {
        int values =
                levels.stream().mapToInt(level -> 2 + level.indices().length).sum();
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values, Integer.BYTES));
        IntBuffer ints = bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        levels.forEach(level -> ints.put(Float.floatToRawIntBits(level.error()))
                .put(level.indices().length)
                .put(level.indices()));
        return bytes;
    }

    private static List<Primitive.Level> read(ByteBuffer bytes) {
        IntBuffer ints = bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        List<Primitive.Level> levels = new ArrayList<>();
        while (ints.hasRemaining()) {
            float error = Float.intBitsToFloat(ints.get());
            int[] indices = new int[ints.get()];
            ints.get(indices);
            levels.add(new Primitive.Level(indices, error));
        }
        return levels;
    }
}
