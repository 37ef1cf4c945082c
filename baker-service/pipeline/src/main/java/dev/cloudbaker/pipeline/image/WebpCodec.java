package dev.cloudbaker.pipeline.image;

import com.luciad.imageio.webp.WebPImageReaderSpi;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** WebP files, lossy or lossless, through libwebp. */
final class WebpCodec implements Codec {
    private static final int LOSSLESS_HEADER_BYTES = 25;
    private static final int OTHER_HEADER_BYTES = 30;
    private static final int ANIMATION_FLAG = 2;

    static boolean recognises(ByteBuffer file) {
        return Codec.has(file, 0, "RIFF") && Codec.has(file, 8, "WEBP");
    }

    @Override
    public Size measure(ByteBuffer file) throws IOException {
        boolean lossless = Codec.has(file, 12, "VP8L");
        int header = lossless ? LOSSLESS_HEADER_BYTES : OTHER_HEADER_BYTES;
        if (file.limit() < header || Integer.toUnsignedLong(file.getInt(4)) + 8 > file.limit()) {
            throw new IOException("it is cut short");
        }
        if (lossless) {
            int sides = file.getInt(21);
            return new Size((sides & 0x3FFF) + 1L, (sides >> 14 & 0x3FFF) + 1L);
        }
        if (Codec.has(file, 12, "VP8X")) {
            if ((file.get(20) & ANIMATION_FLAG) != 0) {
                throw new IOException("it is an animated WebP, not one picture");
            }
            return new Size((file.getInt(23) >>> 8) + 1L, (file.getInt(26) >>> 8) + 1L);
        }
        return new Size(file.getShort(26) & 0x3FFF, file.getShort(28) & 0x3FFF);
    }

    @Override
    public Pixels decode(ByteBuffer file) throws IOException {
        byte[] bytes = new byte[file.limit()];
        file.get(0, bytes);
        ImageReader reader = new WebPImageReaderSpi().createReaderInstance();
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            reader.setInput(in);
            return pixels(reader.read(0));
        } catch (IOException e) {
            throw new IOException("it is damaged (" + e.getMessage() + ")", e);
        } finally {
            reader.dispose();
        }
    }

    private static Pixels pixels(BufferedImage image) {
        Pixels pixels = Pixels.blank(image.getWidth(), image.getHeight());
        int channels = image.getRaster().getNumBands();
        int[] row = new int[image.getWidth() * channels];
        int out = 0;
        for (int y = 0; y < image.getHeight(); y++) {
            image.getRaster().getPixels(0, y, image.getWidth(), 1, row);
            for (int in = 0; in < row.length; in += channels) {
                for (int channel = 0; channel < 4; channel++) {
                    pixels.rgba()[out++] = (byte) (channel < channels ? row[in + channel] : 255);
                }
            }
        }
        return pixels;
    }
}
