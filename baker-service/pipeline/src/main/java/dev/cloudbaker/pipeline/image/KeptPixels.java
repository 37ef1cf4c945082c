package dev.cloudbaker.pipeline.image;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the pixels of the first images that are decoded, up to a fixed size, so that the stages of an ordinary bake
 * decode each image once between them, and a large bake's memory still does not grow with its images.
 */
public final class KeptPixels {
    private final AtomicLong room;
    private final Map<Image, Image> wrapped = new HashMap<>();

    public KeptPixels(long bytes) {
        room = new AtomicLong(bytes);
    }

    /** The same picture, with its pixels kept if there is room. */
    public Image of(Image image) {
        return wrapped.computeIfAbsent(image, Kept::new);
    }

    private final class Kept implements Image {
        private final Image source;
        private volatile @Nullable Pixels pixels;

        Kept(Image source) {
            this.source = source;
        }

        @Override
        public String name() {
            return source.name();
        }

        @Override
        public int width() {
            return source.width();
        }

        @Override
        public int height() {
            return source.height();
        }

        @Override
        public String contentKey() {
            return source.contentKey();
        }

        @Override
        public Pixels decode() {
            Pixels kept = pixels;
            if (kept == null) {
                kept = source.decode();
                int bytes = kept.rgba().length;
                if (room.getAndUpdate(left -> left >= bytes ? left - bytes : left) < bytes) {
                    return kept;
                }
                pixels = kept;
            }
            return new Pixels(kept.width(), kept.height(), kept.rgba().clone());
        }
    }
}
