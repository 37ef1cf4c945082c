package dev.cloudbaker.pipeline.image;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the images that are decoded side by side within memory, however many cores there are. */
public final class Decoding {
    private static final long MOST_BYTES_AT_ONCE = 512L << 20;

    private Decoding() {}

    /** The tasks as a stream that is parallel unless the largest of their images, on every core, would be too much. */
    public static <T> Stream<T> sideBySide(Collection<T> tasks, Stream<Image> images) {
        long largest = images.mapToLong(image -> 4L * image.width() * image.height())
                .max()
                .orElse(0);
        int atOnce = Math.min(tasks.size(), Runtime.getRuntime().availableProcessors());
        return largest * atOnce <= MOST_BYTES_AT_ONCE ? List.copyOf(tasks).parallelStream() : tasks.stream();
    }
}
