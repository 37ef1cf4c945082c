package dev.cloudbaker.pipeline.image;

import com.luciad.imageio.webp.CompressionType;
import com.luciad.imageio.webp.WebPImageWriterSpi;
import com.luciad.imageio.webp.WebPWriteParam;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes WebP files. */
public final class Webp {
    /** The longest side that the format allows. */
    public static final int LARGEST_SIDE = 16383;

    private Webp() {}

    /** A file that decodes to exactly these pixels, the colour under zero alpha included. */
    public static byte[] lossless(Pixels pixels) {
        BufferedImage image = new BufferedImage(pixels.width(), pixels.height(), BufferedImage.TYPE_4BYTE_ABGR);
        image.getRaster().setDataElements(0, 0, pixels.width(), pixels.height(), pixels.rgba());
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            ImageWriter writer = new WebPImageWriterSpi().createWriterInstance();
            WebPWriteParam settings = (WebPWriteParam) writer.getDefaultWriteParam();
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionType(CompressionType.Lossless);
            settings.setExact(true);
            // In lossless mode these two are effort, not fidelity.
            settings.setMethod(0);
            settings.setCompressionQuality(0.1f);
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
