package dev.cloudbaker.pipeline.image;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Writes PNG files, quickly rather than tightly, and without starting AWT. */
public final class Png {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    private static final byte RGBA = 6;
    private static final byte FILTER_UP = 2;

    private Png() {}

    /** An 8-bit RGBA file of exactly these pixels. */
    public static byte[] encode(Pixels pixels) {
        ByteBuffer header = ByteBuffer.allocate(13);
        header.putInt(pixels.width()).putInt(pixels.height()).put((byte) 8).put(RGBA);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(SIGNATURE);
        writeChunk(file, "IHDR", header.array());
        writeChunk(file, "IDAT", deflateRows(pixels));
        writeChunk(file, "IEND", new byte[0]);
        return file.toByteArray();
    }

    private static byte[] deflateRows(Pixels pixels) {
        byte[] rgba = pixels.rgba();
        int stride = 4 * pixels.width();
        byte[] row = new byte[1 + stride];
        row[0] = FILTER_UP;
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(2);
        try (OutputStream out = new DeflaterOutputStream(deflated, deflater, 1 << 16)) {
            for (int start = 0; start < rgba.length; start += stride) {
                for (int i = 0; i < stride; i++) {
                    row[1 + i] = (byte) (rgba[start + i] - (start == 0 ? 0 : rgba[start - stride + i]));
                }
                out.write(row);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return deflated.toByteArray();
    }

    private static void writeChunk(ByteArrayOutputStream file, String type, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(12 + data.length);
        chunk.putInt(data.length).put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
        CRC32 crc = new CRC32();
        crc.update(chunk.array(), 4, 4 + data.length);
        file.writeBytes(chunk.putInt((int) crc.getValue()).array());
    }
}
