package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** One mip level of a baked texture, as a GPU would decode it. */
public final class Ktx2Image implements Image {
    private final String name;
    private final ByteBuffer file;
    private final Ktx2 texture;
    private final int level;

    private Ktx2Image(String name, ByteBuffer file, Ktx2 texture, int level) {
        this.name = name;
        this.file = file;
        this.texture = texture;
        this.level = level;
    }

    /**
     * The first level that has no side over {@code largestSide}.
     *
     * @throws UncheckedIOException if the bytes are not a texture that the baker wrote
     */
    public static Ktx2Image of(String name, ByteBuffer ktx2, int largestSide) {
        try {
            Ktx2 texture = Ktx2.read(ktx2);
            int level = 0;
            while (level + 1 < texture.levels()
                    && Math.max(texture.levelWidth(level), texture.levelHeight(level)) > largestSide) {
                level++;
            }
            return new Ktx2Image(name, ktx2.slice(), texture, level);
        } catch (IOException e) {
            throw new UncheckedIOException(name + ": " + e.getMessage(), e);
        }
    }

    @Override
    public Image storedMip(int levelsDown) {
        return new Ktx2Image(name, file, texture, Math.min(level + levelsDown, texture.levels() - 1));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int width() {
        return texture.levelWidth(level);
    }

    @Override
    public int height() {
        return texture.levelHeight(level);
    }

    @Override
    public String contentKey() {
        return Digests.sha256(StandardCharsets.UTF_8.encode(level + ":" + Digests.sha256(file)));
    }

    @Override
    public Pixels decode() {
        try {
            return new Pixels(width(), height(), texture.decode(level));
        } catch (IOException e) {
            throw new UncheckedIOException(name + ": " + e.getMessage(), e);
        }
    }
}
