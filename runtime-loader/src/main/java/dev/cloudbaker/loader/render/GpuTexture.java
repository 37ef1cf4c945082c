package dev.cloudbaker.loader.render;

import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A texture to upload: a picture from a pack, or a table of numbers for a vertex shader. */
public final class GpuTexture {
    /** Texels in each row of a table that has more than one. */
    public static final int TABLE_WIDTH = 2048;

    /** How texels are stored. */
    public enum Encoding {
        ASTC_4X4(4, 16),
        ASTC_6X6(6, 16),
        ASTC_8X8(8, 16),
        BC7(4, 16),
        RGBA8(1, 4),
        RGB_FLOAT(1, 12),
        RGBA_FLOAT(1, 16);

        private final int blockSide;
        private final int blockBytes;

        Encoding(int blockSide, int blockBytes) {
            this.blockSide = blockSide;
            this.blockBytes = blockBytes;
        }

        /** Texels along one side of a block; 1 unless it is compressed. */
        public int blockSide() {
            return blockSide;
        }

        /** The size of an area, in whole blocks. */
        public int bytes(int width, int height) {
            return Math.multiplyExact(
                    (width + blockSide - 1) / blockSide * blockBytes, (height + blockSide - 1) / blockSide);
        }
    }

    /** A texture's format and size. */
    public record Shape(Encoding encoding, boolean srgb, int width, int height, int levels) {
        public int width(int level) {
            return Math.max(1, width >> level);
        }

        public int height(int level) {
            return Math.max(1, height >> level);
        }

        public int bytes(int level) {
            return encoding.bytes(width(level), height(level));
        }
    }

    /** Makes the bytes of a level, on a worker thread. */
    public interface Decoder {
        ByteBuffer level(int level) throws IOException;
    }

    private final String name;
    private final Shape shape;
    private final Decoder decoder;

    private GpuTexture(String name, Shape shape, Decoder decoder) {
        this.name = name;
        this.shape = shape;
        this.decoder = decoder;
    }

    /** A pack's texture: its blocks as they are if {@code sampled} accepts their format, or else decoded. */
    public static GpuTexture of(String name, Ktx2 ktx, Predicate<TextureFormat> sampled) {
        boolean blocks = sampled.test(ktx.format());
        Encoding encoding = blocks ? Encoding.valueOf(ktx.format().name()) : Encoding.RGBA8;
        return new GpuTexture(
                name,
                new Shape(encoding, ktx.srgb(), ktx.width(), ktx.height(), ktx.levels()),
                level -> blocks
                        ? ktx.inflate(level, ByteBuffer.allocateDirect(ktx.levelBytes(level)))
                        : ByteBuffer.wrap(ktx.decode(level)));
    }

    /** A table of float texels, row after row, which {@code contents} writes in order. */
    public static GpuTexture table(String name, Encoding encoding, int texels, Consumer<FloatBuffer> contents) {
        Shape shape = new Shape(encoding, false, Math.min(texels, TABLE_WIDTH), (texels - 1) / TABLE_WIDTH + 1, 1);
        return new GpuTexture(name, shape, level -> {
            ByteBuffer bytes = ByteBuffer.allocate(shape.bytes(0)).order(ByteOrder.nativeOrder());
            contents.accept(bytes.asFloatBuffer());
            return bytes;
        });
    }

    public String name() {
        return name;
    }

    public Shape shape() {
        return shape;
    }

    public Decoder decoder() {
        return decoder;
    }
}
