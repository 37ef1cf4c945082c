package dev.cloudbaker.pipeline.image;

import dev.cloudbaker.pack.container.Digests;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** An image whose pixels are already there. */
public final class MemoryImage implements Image {
    private final String name;
    private final Pixels pixels;
    private final String contentKey;

    public MemoryImage(String name, Pixels pixels) {
        this.name = name;
        this.pixels = pixels;
        String identity = pixels.width() + ":" + Digests.sha256(ByteBuffer.wrap(pixels.rgba()));
        this.contentKey = Digests.sha256(StandardCharsets.UTF_8.encode(identity));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int width() {
        return pixels.width();
    }

    @Override
    public int height() {
        return pixels.height();
    }

    @Override
    public String contentKey() {
        return contentKey;
    }

    @Override
    public Pixels decode() {
        return new Pixels(pixels.width(), pixels.height(), pixels.rgba().clone());
    }
}
